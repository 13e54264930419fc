// The text of each example map.

import { distance, rough, scatter, sketch, swell } from "./sketching";

export const pacman = (): string => `\
%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%
%       %         %         %     %
% %%%%% % %%% %%% % %%%%%%% % %%% %
% %   %   %     %         %   %.  %
% % % %%%%% %%% %%%%% %%% %%%%%%% %
%   %       % %         %       % %
%%% %%%%% %%% %%% %%%%% %%% %%% % %
%       %           %     %   %   %
% %%%%% % %%% %%% %%% %%% %%% %%%%%
%     %   %   %     %   %         %
%%%%% %%%%% % %     % % %%%%% %%% %
%         % % %%%%%%% %     %   % %
% %%% %%% % %         %%%%% %%% % %
% %     %   %%%%% %%%     %   %   %
% % %%% %%%     %   %%%%% %%% %%% %
% %   %   %%%%% %%%     %   %     %
% %%% %%%     %   %%%%% %%% %%%%% %
%   % P %%%%% %%%     %   %     % %
% % %%%%%     %   %%% %%% % %%% % %
% %       %%%   %   %       %     %
%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%
`;

export const dots = (): string => `\
%%%%%%%%%%%%%%%%%%%%%
%.    %   .   %    .%
% %%% % %%%%% % %%% %
% %.      %      .% %
% % %%% % % % %%% % %
%   %.  %   %  .%   %
%%% %%% %%%%% %%% %%%
%.    %   P   %     %
% %%% % %%%%% % %%%.%
%   %     %.    %   %
%%% % %%% %%% %%% % %
%.    %.          %.%
%%%%%%%%%%%%%%%%%%%%%
`;

/** Two rows of bays and a kerb to park along. A parked car is 4 cells by 9, and a `.` is free. */
export function carPark(): string {
  const [width, height] = [80, 54];
  const inBays = (x: number, y: number, left: number, top: number, bays: string): boolean =>
    y >= top &&
    y < top + 9 &&
    x >= left &&
    (x - left) % 6 < 4 &&
    bays[Math.floor((x - left) / 6)] === "#";
  return sketch(width, height, (x, y) => {
    if (x === 5 && y === 42) return "S";
    if (x === 34 && y === 4) return "E";
    const edge = Math.min(x, y, width - 1 - x, height - 1 - y) === 0;
    const island = x < 58 && (y === 36 || y === 37);
    const bays = inBays(x, y, 3, 2, "##.##.###.##") || inBays(x, y, 3, 26, "###.####.");
    const kerb = y >= 48 && y < 52 && [3, 14, 42, 53, 68].some((at) => x >= at && x < at + 9);
    return edge || island || bays || kerb ? "#" : ".";
  });
}

export function cave(): string {
  const [width, height] = [76, 46];
  return sketch(width, height, (x, y) => {
    if (x === 9 && y === 34) return "S";
    if (x === 66 && y === 11) return "E";
    const chamber = Math.min(distance(x - 9, y - 34), distance(x - 66, y - 11));
    const edge = Math.min(x, y, width - 1 - x, height - 1 - y);
    const rock = rough(x / 4.6, y / 4.6, 32) + 0.6 * 0.5 ** edge - Math.max(0, 0.45 - chamber / 12);
    return edge === 0 || rock > 0.59 ? "#" : ".";
  });
}

/** A ledge winds to the summit, too far above its last turn to be climbed to. */
export function hill(): string {
  const letter = (height: number): string => String.fromCharCode(97 + height);
  return sketch(64, 40, (x, y) => {
    if (x === 3 && y === 35) return "S";
    if (x === 38 && y === 19) return "E";
    const [east, south] = [(x - 38) / 1.2, y - 19];
    const radius = distance(east, south) * (0.92 + 0.16 * swell(x / 7, y / 7, 3));
    const angle = (Math.atan2(south, east) / (2 * Math.PI) + 1.1) % 1;
    const turns = Math.floor((19 - radius) / 5.2 - angle) + angle;
    if (radius < 3) return "z";
    if (turns >= 0) return letter(Math.min(25, 3 + Math.floor(turns * 10.5)));
    const dip = rough(x / 6, y / 6, 8) - Math.max(0, 0.5 - distance(x - 3, y - 35) / 14);
    return letter(dip < 0.3 ? 0 : dip < 0.42 ? 1 : 2);
  });
}

/** Roads cost 1, meadows 2, and ever thicker forest up to 9. */
export function landscape(): string {
  return sketch(132, 80, (x, y) => {
    const roads = [
      y - 66 + 0.1 * x - 7 * Math.sin(x / 13),
      y - 15 - 6 * Math.sin(x / 11 + 2),
      x - 44 - 7 * Math.sin(y / 9),
      x - 92 - 6 * Math.sin(y / 11 + 1),
    ];
    if (roads.some((offset) => Math.abs(offset) < 0.85)) return "1";
    const ground = rough(x / 15, y / 15, 21);
    return String(Math.max(2, Math.min(9, Math.round(ground * 15 - 3))));
  });
}

/** Plains, forests and mountains among lakes, for rows of hexagons. */
export function island(): string {
  return sketch(34, 24, (column, row) => {
    if (column === 3 && row === 19) return "S";
    if (column === 30 && row === 4) return "E";
    const [x, y] = [column + (row % 2) / 2, row * 0.866];
    const camp = Math.min(distance(column - 3, row - 19), distance(column - 30, row - 4));
    if (camp < 2) return ".";
    if (rough(x / 4.5, y / 4.5, 12) > 0.66) return "~";
    const ground = rough(x / 4, y / 4, 40);
    return ground > 0.66 ? "m" : ground > 0.48 ? "f" : ".";
  });
}

/** Thin walls, carved by a depth-first search. */
export function labyrinth(): string {
  const [width, height] = [22, 13];
  const opened = new Set<string>();
  // Rooms have odd coordinates, and the walls between them lie on the even ones.
  const carve = (x: number, y: number): void => {
    opened.add(`${x},${y}`);
    const ways = [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ].map(([dx, dy], way) => ({ dx, dy, luck: scatter(x, y, way + 7) }));
    for (const { dx, dy } of ways.sort((a, b) => a.luck - b.luck)) {
      const [toX, toY] = [x + 2 * dx, y + 2 * dy];
      const inside = toX > 0 && toY > 0 && toX < 2 * width && toY < 2 * height;
      if (!inside || opened.has(`${toX},${toY}`)) continue;
      opened.add(`${x + dx},${y + dy}`);
      carve(toX, toY);
    }
  };
  carve(1, 1);
  return sketch(2 * width + 1, 2 * height + 1, (x, y) => {
    if (x === 1 && y === 1) return " S ";
    if (x === 2 * width - 1 && y === 2 * height - 1) return " G ";
    if (opened.has(`${x},${y}`)) return x % 2 ? "   " : " ";
    return x % 2 ? "---" : y % 2 ? "|" : "+";
  });
}

/** Districts with street grids of their own, ring roads, avenues, squares and a river. */
export function city(): string {
  return sketch(1024, 1024, (x, y) => {
    const [east, south] = [x - 540, y - 470];
    const radius = distance(east, south);
    const sector = (Math.atan2(south, east) / Math.PI + 1.07) * 3.5;
    const avenue = Math.abs(sector - Math.round(sector)) * radius < 6;
    const ring = Math.abs((radius % 210) - 190) < 5;
    const river = Math.abs(y - 760 + 0.3 * x - 70 * Math.sin(x / 130));
    if (river < 20) return avenue || ring ? "." : "#";
    if (avenue || ring || river < 28 || radius < 36) return ".";

    const district = (Math.floor(sector) % 7) + 7 * Math.floor((radius + 20) / 210);
    const tilt = scatter(district, 0, 5) * Math.PI;
    const u = (x * Math.cos(tilt) + y * Math.sin(tilt)) / 46 + 50;
    const v = (y * Math.cos(tilt) - x * Math.sin(tilt)) / 30 + 50;
    const luck = scatter(Math.floor(u), Math.floor(v), district);
    const street = (u % 1 < 0.17 && luck < 0.8) || (v % 1 < 0.25 && (luck < 0.5 || luck > 0.7));
    return street || luck < 0.09 ? "." : "#";
  });
}
