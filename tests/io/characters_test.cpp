#include "io/maps.hpp"

namespace wayfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Cells = std::vector<Cell>;

std::string replaced(std::string_view text, std::string_view line_end) {
  std::string result;
  for (const char c : text) result += c == '\n' ? std::string(line_end) : std::string(1, c);
  return result;
}

std::string utf16(std::string_view ascii, bool big_endian) {
  std::string result;
  for (const char c : ascii) result += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return result;
}

TEST(Letters, AreHeightsWithAClimbLimit) {
  const Map map = parse("Sab\nzaE\n", {.markers = {"a", "q"}});
  EXPECT_EQ(cells_of(map), "0 0 1 / 25 0 25");
  EXPECT_EQ(map.format, "letters");
  EXPECT_EQ(map.rules, (Rules{.moves = 4, .max_climb = 1}));
  EXPECT_EQ(map.starts, (Cells{{0, 0}}));
  EXPECT_EQ(map.goals, (Cells{{2, 1}}));
  ASSERT_EQ(map.markers.size(), 1);
  EXPECT_EQ(map.markers[0].cells, (Cells{{1, 0}, {1, 1}, {0, 0}}));
}

TEST(Letters, ThatSpellNumbersAreStillLetters) {
  EXPECT_EQ(outcome("nan\ninf\n"), "13 0 13 / 8 13 5");
}

TEST(Letters, TakeALegend) {
  EXPECT_EQ(outcome("Sab\nc#E\n", with_legend("#=wall,b=wall")), "0 0 # / 2 # 25");
  EXPECT_EQ(outcome("Sgw\nfgE\n", with_legend("g=1,w=wall,f=3")), "1 1 # / 3 1 1");
  EXPECT_EQ(outcome("Soo\nxxE\n", with_legend("x=wall,*=1")), "1 1 1 / # # 1");
  EXPECT_EQ(outcome("Soo\nxxE\n", with_legend("o=2,*=wall")), "1 2 2 / # # 1");
  EXPECT_EQ(outcome("Sab\nc~E\n", with_legend("*=wall")), "0 0 1 / 2 # 25");
  EXPECT_EQ(outcome("Sab\ncxE\n", {.as = Meaning::heights, .legend = parse_legend("x=wall,*=1")}),
            "0 0 1 / 2 # 25");
  EXPECT_THAT(outcome("Sab\nc~E\n", with_legend("~=2")),
              HasSubstr("line 2: at cell 1,1, '~' has no height"));
  EXPECT_THAT(outcome("Sab\ncQE\n"), HasSubstr("line 2: at cell 1,1, 'Q' has no meaning"));
  EXPECT_THAT(outcome("Sabc\nc\177dE\n"), HasSubstr("'\\x7f' has no meaning. Take it out"));
}

TEST(Maze, ReadsDotsOrSpacesAsFloor) {
  EXPECT_EQ(outcome("S.#\n#.G\n"), "1 1 # / # 1 1");
  EXPECT_EQ(outcome("\nS# \n   \n #E\n\n"), "1 # 1 / 1 1 1 / 1 # 1");
  EXPECT_EQ(outcome("    S.#\n    #.E\n"), "1 1 # / # 1 1");
  EXPECT_EQ(outcome("####  \n#S E\n#### \n"), "# # # # / # 1 1 1 / # # # #");
  EXPECT_EQ(outcome(" \nS#E\n   \n  \n"), "1 # 1 / 1 1 1");
  EXPECT_EQ(outcome("SE"), "1 1");
  EXPECT_THAT(outcome("S #\n#\n  E\n"), HasSubstr("trailing spaces included"));
}

TEST(Maze, LegendGivesClassesOrPlainWalls) {
  const Map swamp = parse("S~T\n#.E\n", with_legend("T=wall, ~=5"));
  EXPECT_EQ(cells_of(swamp), "1 5 # / # 1 1");
  EXPECT_EQ(swamp.grid.class_at({1, 0}), 1);
  const Map plain = parse("S█░\n#.E\n", with_legend("█=wall,*=1"));
  EXPECT_EQ(cells_of(plain), "1 # 1 / # 1 1");
  EXPECT_FALSE(plain.grid.has_classes());
  EXPECT_EQ(outcome(".#\n=*\n", with_legend("#=2,==3,\\*=4")), "1 2 / 3 4");
  EXPECT_EQ(parse("SG\nGE\n", with_legend("G=2")).goals, (Cells{{1, 1}}));
  EXPECT_THAT(outcome("S..\n~?E\n"), HasSubstr("line 2: at cell 0,1, '~' and '?' have no meaning"));
  EXPECT_THAT(outcome("\n\nS...\n█.░E\n", with_legend("█=wall")),
              HasSubstr("line 4: at cell 2,1, '░' has no meaning"));
}

TEST(Maze, ReadsAsPeopleWriteIt) {
  for (const char* text :
       {"2 3\nS.#\n#.E\n", "3x2\nS.#\n#.E\n", "2\n3\nS.#\n#.E\n", "A.#\n#.B\n", "S #\n# T\n",
        "s.#\n#.g\n", "S . #\n# . E\n", "2 3\n  S . # \n  # . E \n", "S,,#\n#,,E\n",
        "S\t.\t#\n#\t.\tE\n", "| S | . | # |\n| # | . | E |\n", R"(["S.#", "#.E"])",
        "maze = [\n  'S #\\n',\n  '# E\\n',\n]\n", "[['S' '.' '#']\n ['#' '.' 'E']]",
        "['S', ' ', '#']\n['#', ' ', 'E']\n", R"(char m[2][4] = {"S.#", "#.E"};)"}) {
    ASSERT_EQ(outcome(text), "1 1 # / # 1 1") << text;
    const Map map = parse(text);
    EXPECT_EQ(map.format, "maze");
    EXPECT_EQ(map.starts, (Cells{{0, 0}})) << text;
    EXPECT_EQ(map.goals, (Cells{{2, 1}})) << text;
  }
  EXPECT_EQ(outcome(R"(["S\u2588", "\\E"])", with_legend("█=wall,\\=2")), "1 # / 2 1");
  EXPECT_EQ(outcome("S 0 1\n1 0 E\n", kAsWalls), "1 1 # / # 1 1");
  EXPECT_EQ(outcome("[['S', 0, 1], [1, 0, 'E']]", kAsWalls), "1 1 # / # 1 1");
  EXPECT_THAT(outcome("S01\n10E\n"), HasSubstr("could be walls, costs or heights"));
  EXPECT_EQ(outcome("2 3\n123\n456\n"), "1 2 3 / 4 5 6");
  EXPECT_THAT(outcome("3 3\nS.#\n#.E\n"), HasSubstr("but 2 rows of 3 cells follow"));
  EXPECT_THAT(outcome("[\n \"S.\",\n \"?E\"\n]"), HasSubstr("line 3: at cell 0,1, '?'"));
}

TEST(Maze, TellsSpacesBetweenCellsFromFloor) {
  EXPECT_EQ(outcome("# # # #\n# S   #\n#   E #\n# # # #\n"),
            "# # # # / # 1 1 # / # 1 1 # / # # # #");
  EXPECT_EQ(outcome("# # #\nS   E\n"), "# 1 # 1 # / 1 1 1 1 1");
  EXPECT_EQ(outcome("S . E\n", with_legend(" =2")), "1 2 1 2 1");
}

TEST(Maze, TakesOtherLettersForEndsOnlyWhereNothingElseFits) {
  EXPECT_THAT(outcome("S.T\n..E\n"), HasSubstr("'T' has no meaning"));
  EXPECT_THAT(outcome("S.T\n..T\n"), HasSubstr("'T' has no meaning"));
  EXPECT_EQ(outcome("S.T\n", with_legend("T=wall")), "1 1 #");
  EXPECT_EQ(outcome("@.#\n#.X\n", {.markers = {"@", "X"}}), "1 1 # / # 1 1");
}

TEST(Maze, MayBeRaggedBehindItsWalls) {
  EXPECT_EQ(outcome("#####\n#SE#\n####\n"), "# # # # # / # 1 1 # # / # # # # #");
  EXPECT_EQ(outcome("%%%\n%P%%\n%%%\n"), "# # # # / # 1 # # / # # # #");
  EXPECT_THAT(outcome("#####\n#S..#\n#.##\n#..E#\n#####\n"), HasSubstr("line 3: the row has 4"));
}

TEST(Legend, RefusesWhatItCannotRead) {
  const auto error = [](std::string_view text) {
    return error_of([&] { return parse("S.E", with_legend(text)); });
  };
  EXPECT_THAT(error("a,b=2"), HasSubstr("not 'a'"));
  EXPECT_THAT(error("a=deep"), HasSubstr("'deep'"));
  EXPECT_THAT(error("a=1,a=2"), HasSubstr("twice"));
  EXPECT_THAT(error("a=-1"), HasSubstr("negative cost"));
  EXPECT_THAT(error("ab=1"), HasSubstr("one character"));
}

TEST(Digits, AreCostsUnlessOnlyZerosAndOnes) {
  EXPECT_EQ(outcome("190\n211\n"), "1 9 0 / 2 1 1");
  EXPECT_THAT(outcome("010\n001\n"), HasSubstr("`as`"));
  EXPECT_EQ(outcome("010\n002\n", kAsWalls), "1 # 1 / 1 1 #");
  EXPECT_EQ(outcome("190\n", with_legend("9=wall,*=2")), "2 # 2");
  EXPECT_EQ(outcome("19#\n211\n", with_legend("9=wall,#=7")), "1 # 7 / 2 1 1");
  EXPECT_TRUE(parse("19\n", kAsHeights).grid.has_heights());
  EXPECT_EQ(outcome("19\n21\n", kAsCosts, "column.csv"), "19 / 21");
}

TEST(Pacman, TakesItsPlacesFromTheHeader) {
  const Map map = parse("0 1\n1 2\n2 3\n%P-\n%%.\n");
  EXPECT_EQ(cells_of(map), "# 1 1 / # # 1");
  EXPECT_EQ(map.starts, (Cells{{1, 0}}));
  EXPECT_EQ(map.goals, (Cells{{2, 1}}));
  EXPECT_THAT(outcome("0 1\n1 2\n9 3\n%P-\n%%.\n"), HasSubstr("line 3: the header claims 9 rows"));
  EXPECT_THAT(outcome("0 7\n1 2\n2 3\n%P-\n%%.\n"), HasSubstr("line 1: row 0, column 7 is off"));
  EXPECT_THAT(outcome("0 2\n1 2\n2 3\n%P-\n%%.\n"), HasSubstr("has it at row 0, column 1"));
  EXPECT_EQ(parse("0 2\n1 2\n2 3\n%--\n%%.\n").starts, (Cells{{2, 0}}));
}

TEST(Lay, MakesEveryDotAGoal) {
  const Map map = parse("%P oG...%\n");
  EXPECT_EQ(cells_of(map), "# 1 1 1 1 1 1 1 #");
  EXPECT_EQ(map.goals, (Cells{{5, 0}, {6, 0}, {7, 0}}));
}

TEST(MovingAi, ChecksItsHeader) {
  const Map map = parse("type octile\nheight 2\nwidth 3\nmap\n.GS\n@TO\n");
  EXPECT_EQ(cells_of(map), "1 1 1 / # # #");
  EXPECT_EQ(map.rules.moves, 8);
  EXPECT_TRUE(map.starts.empty());
  EXPECT_THAT(outcome("type octile\nheight 40000\nwidth 40000\nmap\n..\n"), HasSubstr("40000 x"));
  EXPECT_THAT(outcome("type octile\nheight 1\nwidth 1000001\nmap\n..\n"), HasSubstr("limits"));
  EXPECT_THAT(outcome("type octile\nheight two\n"), HasSubstr("line 2"));
}

TEST(CharacterMaps, ReadAsPeopleSaveThem) {
  for (const std::string clean : {"Sab\ncdE\n", "S.#\n#.E\n", "123\n456\n", "%%%%\n%P.%\n",
                                  "0 0\n0 1\n1 3\nP.%\n", "type a\nheight 1\nwidth 2\nmap\n.@\n"}) {
    const std::string expected = cells_of(parse(clean));
    for (const std::string& saved :
         {replaced(clean, "\r\n"), replaced(clean, "\r"), replaced(clean, "\r\r\n"),
          replaced(clean, " \t\n"), "\n \n" + clean + "\n  \n", "\xef\xbb\xbf" + clean,
          "```text\n" + clean + "```\n", clean.substr(0, clean.size() - 1),
          "\xff\xfe" + utf16(clean, false), "\xfe\xff" + utf16(clean, true),
          replaced(clean, "\n\n")}) {
      EXPECT_EQ(outcome(saved), expected) << io::printable(saved);
      EXPECT_THAT(parse(saved).warnings, ElementsAre());
    }
  }
}

TEST(CharacterMaps, NameWhatIsWrong) {
  EXPECT_EQ(outcome(""), "map: is empty");
  EXPECT_EQ(outcome(" \n\r\n"), "map: is empty");
  EXPECT_THAT(outcome("\r\nSabc\r\nab\r\nabcE\r\n"), HasSubstr("line 3: the row has 2 cells"));
  EXPECT_THAT(outcome("Sa\nabc\nabE\n"), HasSubstr("line 1: the row has 2 cells"));
  EXPECT_THAT(outcome("S.\x1b\n..E\n"), HasSubstr("'\\x1b'"));
  EXPECT_THAT(outcome(std::string("\x89\0\1\2", 4)), HasSubstr("no known format"));
  EXPECT_THAT(outcome(std::string(kMaxSide + 1, '.')), HasSubstr("limits"));
  EXPECT_THAT(outcome("S #\n# #\n\n# E\n"), HasSubstr("line 3: a blank line"));
  EXPECT_THAT(outcome("\xff\xfe" + utf16("S.E", false) + "."), HasSubstr("cut off"));
  EXPECT_THAT(outcome("\xff\xfe" + utf16("S", false) + "\x01\xdc"), HasSubstr("damaged"));
  EXPECT_THAT(outcome("S.E", kAsHeights), HasSubstr("`as`"));
}

}  // namespace
}  // namespace wayfield::testing
