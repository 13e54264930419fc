image: warehouse.pgm
resolution: 0.25
origin: [-1.0, -0.5, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
