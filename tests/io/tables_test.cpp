#include <cmath>
#include <random>

#include "io/lists.hpp"
#include "io/maps.hpp"

namespace wayfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Tables, ReadAsPeopleSaveThem) {
  for (const char* text :
       {"1,2.5\n3,4\n", "1\t2.5\r\n3\t4", "1;2,5\n3;4\n", "1\t2,5\n3\t4\n", "  1   2.5\n  3 \t4\n",
        "1|2.5\n3|4\n", "1, 2.5,\n3, 4,\n", "\"1\",\"2,5\"\n\"3\",\"4\"\n,\n", "+1 25e-1\n3. 4.0\n",
        "Site 7, as of 2024,,\n\n1,2.5\n\n3,4\n", "sep=;\n1;2.5\n3;4\n", ",,1,2.5\n,,3,4\n",
        "# a comment\n1 2.5\n3 4\n# another\n", "a,b\n1,2.5\n3,4\n",
        "// costs\n[[1, 2.5],\n [3, 4]]\n"}) {
    EXPECT_EQ(outcome(text, kAsCosts), "1 2.5 / 3 4") << text;
  }
}

TEST(Tables, BlockWhatIsNotFinite) {
  EXPECT_EQ(outcome("nan,inf\n#N/A,0\n", kAsCosts), "# # / # 0");
  EXPECT_EQ(outcome("NaN -Infinity\n-1 0\n", kAsHeights), "# # / -1 0");
  EXPECT_EQ(outcome("0,nan,-2\n", kAsWalls), "1 # #");
  EXPECT_EQ(outcome("[[null, true, false]]", kAsCosts), "# 1 0");
  EXPECT_EQ(outcome("inf\n1.5\n", kAsCosts), "# / 1.5");
  EXPECT_EQ(outcome("nan\n", kAsCosts, "one.csv"), "#");
}

TEST(Tables, TakeALegend) {
  EXPECT_EQ(outcome("11,42\n0.1,nan\n", with_legend("11=wall,0.1=3,*=2")), "# 2 / 3 #");
  EXPECT_FALSE(parse("0,1\n", with_legend("0=wall,*=1")).grid.has_classes());
  EXPECT_THAT(outcome("1,7\n42,9\n", with_legend("1=1,7=2")),
              HasSubstr("line 2: at cell 0,1, 9 and 42 have no meaning"));
}

TEST(Tables, TakeRangesInALegend) {
  const auto with = [](const char* legend) {
    return outcome("-1,0,5,10,200,201", with_legend(legend));
  };
  EXPECT_EQ(with(">200=wall,*=1"), "1 1 1 1 1 #");
  EXPECT_EQ(with(">=200=wall,<0=3,*=1"), "3 1 1 1 # #");
  EXPECT_EQ(with("<=0=wall, 0.5..10=2, >10=4"), "# # 2 2 4 4");
  EXPECT_EQ(with(">0=2,>100=wall,200=7,-5..0=1"), "1 1 2 2 7 #");
  EXPECT_EQ(with("-1..7=1,7..300=2"), "1 1 1 2 2 2");
  EXPECT_THAT(with("-1..10=1,10..300=2"), HasSubstr("holds 10, which `legend` puts in both"));
  EXPECT_THAT(with("9..1=2"), HasSubstr("the key '9..1'"));
  EXPECT_THAT(with(">1=2,>1.0=3"), HasSubstr("twice"));
  EXPECT_EQ(outcome("159\n234\n", with_legend(">4=wall,2..3=7")), "1 # # / 7 7 4");
  EXPECT_EQ(outcome("S>\n<E\n", with_legend(">=5,<=wall")), "1 5 / # 1");
}

TEST(Tables, BlockNodata) {
  EXPECT_EQ(outcome("1,-9999\n", {.as = Meaning::costs, .nodata = {-9999}}), "1 #");
  EXPECT_EQ(outcome("[[0, 7]]", {.as = Meaning::heights, .nodata = {0}}), "# 7");
  EXPECT_EQ(outcome("2 -3.4028235e38", {.as = Meaning::heights, .nodata = {-3.4e38}}), "2 #");
  EXPECT_EQ(outcome("190\n", {.nodata = {0}}), "1 9 #");
  EXPECT_EQ(outcome("190\n", {.legend = parse_legend("9=2"), .nodata = {0}}), "1 2 #");
  EXPECT_THAT(outcome("S.E", {.nodata = {0}}), HasSubstr("`nodata` is for maps of numbers"));
}

TEST(Tables, AskAboutANumberThatLooksLikeNodata) {
  for (const LoadOptions& options : {kAsCosts, kAsHeights, with_legend("5=wall,*=1")}) {
    EXPECT_THAT(outcome("5,-9999\n", options), HasSubstr("add `nodata` -9999"));
  }
  EXPECT_EQ(outcome("5,-9999\n", with_legend("<0=wall,*=1")), "1 #");
  EXPECT_EQ(outcome("5,-9999\n", with_legend("-9999=2,*=1")), "1 2");
  EXPECT_EQ(outcome("-9000,-9999\n", kAsHeights), "-9000 -9999");
  EXPECT_EQ(outcome("5,-9999\n", {.as = Meaning::heights, .nodata = {NAN}}), "5 -9999");
}

TEST(Tables, AskAboutEveryMarkThatIsNotDeclared) {
  const auto with = [](std::vector<double> nodata) {
    return outcome("5,-9999,-32768\n", {.as = Meaning::heights, .nodata = std::move(nodata)});
  };
  EXPECT_THAT(with({}), HasSubstr("add `nodata` -9999,-32768;"));
  EXPECT_THAT(with({-9999}), HasSubstr("-32768 looks like"));
  EXPECT_THAT(with({-9999}), HasSubstr("add `nodata` -9999,-32768;"));
  EXPECT_EQ(with({-9999, -32768}), "5 # #");
  EXPECT_EQ(with({-9999, NAN}), "5 # -32768");
  EXPECT_THAT(outcome("5,-9999,-32768\n", with_legend("-9999=wall,*=1")),
              HasSubstr("add `nodata` -32768;"));
}

TEST(Tables, LetANumberNameAPlace) {
  const Map map =
      parse("2,1,0\n0,30,30\n", {.as = Meaning::walls, .markers = {"2", "30", "1", "4"}});
  EXPECT_EQ(cells_of(map), "1 # 1 / 1 1 1");
  ASSERT_EQ(map.markers.size(), 3);
  EXPECT_EQ(map.markers[1].name, "30");
  EXPECT_THAT(map.markers[1].cells, ElementsAre(Cell{1, 1}, Cell{2, 1}));
  const auto priced = [](const char* legend) {
    return outcome("0,1,2\n", {.legend = parse_legend(legend), .markers = {"2"}});
  };
  EXPECT_EQ(priced("0=3,1=wall"), "3 # 1");
  EXPECT_EQ(priced("0=3,*=wall"), "3 # 1");
  EXPECT_EQ(priced("1=wall,*=3"), "3 # 3");
  EXPECT_EQ(priced("0=3,>0=wall"), "3 # #");
  EXPECT_EQ(outcome("2103\n", {.as = Meaning::walls, .markers = {"2", "1"}}), "1 # 1 #");
}

TEST(Tables, NameWhatIsWrongOrAmbiguous) {
  const std::pair<const char*, const char*> cases[] = {
      {"1,2\n\n3,-4\n", "line 3: at cell 1,1, -4 is a negative cost"},
      {"1,2\n3\n", "line 2: the row has 1 value, but line 1 has 2"},
      {"1,2,3,\n4,5,\n", "line 2: the row has 2 values"},
      {"1,1\n\n,\n1,1\n", "line 3: a row of empty fields"},
      {"1\t1\r\n\t\r\n1\t1\r\n", "line 2: a row of empty fields"},
      {",\n1.0,1.0\n", "line 1: the first row has only empty fields"},
      {"1\t\t2\n1\t\t2\n", "line 1: field 2 is empty"},
      {"[[1 ... 2]\n [1 ... 2]]", "left out in printing"},
      {"[1, 2, 3, 4]", "expected a row of numbers"},
      {"10,2\n3,x\n", "line 2: 'x' is not a number"},
      {"1,x,3\n4,5,6\n", "line 1: 'x' is not a number"},
      {"1,234\t5\n", "'1,234' is ambiguous"},
      {"1.234;5,5\n", "'1.234' is ambiguous"},
      {",10,20\n30,5,6\n40,7,8\n",
       "line 1: the first field is empty, so this line may hold headings"},
      {"1,2\n3,\"1,200.25\"\n", "no thousands separator"},
      {"1;2\n3;1\u00a0200\n", "no thousands separator"},
      {"0,1,2,3\n5,5,5,5\n", "line 1: the first row may be a header"},
      {"0,1,2\n5,9,1\n1,1,1\n", "line 1: the first row may be a header"},
      {"0,1,2\n0,0,1\n1,0,0\n", "line 1: the first row may be a header"},
      {"0,1,2\n40,-2,9\n1,1,1\n", "line 1: the first row may be a header"},
      {"2 2\n7 9\n1 3\n", "line 1: '2 2' may give the map's size"},
      {"2 3\n7 9\n1 3\n4 4\n", "write its first as 2.0"},
      {"1,2,3\n1,X,15\n", "Write a number there, or nan for a wall"},
      {"S,12,3\n1,5,G\n1,1,1\n", "line 1: 'S' is not a number. Write the cell's number"},
      {"0,5,5\n1,5,5\n2,5,5\n3,5,5\n", "the first column may be row labels"},
      {"a,b\n1,5\n2,5\n3,5\n", "the first column may be row labels"},
      {"r1,5,6\nr2,7,8\n", "a column of labels needs headings"},
      {"x,1,2\n3,4,5\n6,7,8\n", "line 1: 'x' is not a number"},
      {"[[1, 2],\n [3]]", "line 2: row 2 has 1 value"},
      {"[[1, 2]", "the end of the file"},
      {"[[[[[1]]]]]", "expected a number"},
      {"[]", "is empty"},
      {"{\"rows\": 1}", "expected an array of rows"},
      {"1,2,x\n3,4\n", "line 1: 'x' is not a number"},
  };
  for (const auto& [text, message] : cases)
    EXPECT_THAT(outcome(text, kAsCosts), HasSubstr(message));
  EXPECT_THAT(outcome("0,1\n1,0\n"), HasSubstr("`as`"));
  EXPECT_THAT(outcome("1.5x\n2\n", kAsCosts, "a.csv"), HasSubstr("line 1: '1.5x' is not"));
  EXPECT_THAT(outcome("ab,cd\n", kAsCosts, "m.csv"), HasSubstr("it has no row of numbers"));
}

std::string queries_in(std::string_view text) try {
  io::Source source(text, "list");
  std::string listed;
  for (const auto& [from, to, length, line] : io::read_queries(source).queries) {
    listed += io::concat(from.x, ",", from.y, " ", to.x, ",", to.y, " ", length, ";");
  }
  return listed;
} catch (const Error& error) {
  return error.what();
}

TEST(QueryLists, FindTheirColumns) {
  for (const char* text :
       {"from_x,from_y,to_x,to_y\n1,2,3,4\n", "1 2 3 4", ",0,1,2,3\n0,1,2,3,4\n",
        "0,1,2,3\n1.0,2.0,3.0,4.0\n", "\"from_x\" \"from_y\" \"to_x\" \"to_y\"\n\"1\" 1 2 3 4\n",
        "# from_x from_y to_x to_y\n1.0 2 3 4\n",
        "Trips\n\nTo X;To Y;Note;From X;From Y\r\n3;4;\"a;\nb\";1;2\r\n;;;;\r\n"}) {
    EXPECT_EQ(queries_in(text), "1,2 3,4 0;") << text;
  }
  EXPECT_EQ(queries_in("version 1\n0\tmy maps/a.map\t9\t9\t1\t2\t3\t4\t2.83\n"), "1,2 3,4 2.83;");
  EXPECT_EQ(queries_in("\"version 1\"\n\"0\"\t\"a.map\"\t9\t9\t1\t2\t3\t4\t\"3\"\n"), "1,2 3,4 3;");
}

TEST(QueryLists, NameWhatIsWrong) {
  EXPECT_THAT(queries_in("a,b,c,d\n1,2,3,4\n"), HasSubstr("from_x, from_y, to_x and to_y"));
  EXPECT_THAT(queries_in("0,1,2,3\n1,2,3,4\n"), HasSubstr("line 1: '0,1,2,3' may be a header"));
  EXPECT_THAT(queries_in("version 1\n0 a.map 9 9 1 2 3 4 5\n0 b.map 8 8 1 2 3 4 5\n"),
              HasSubstr("line 3: this query is for a map of another size"));
  EXPECT_THAT(queries_in("1,2,3,4\n1,2,3\n"), HasSubstr("line 2: to_y is empty"));
  EXPECT_THAT(queries_in("1,2,3,4\n1,2,3,4,5\n"), HasSubstr("line 2: the row has 5 fields"));
  EXPECT_THAT(queries_in("from_x,from_y,to_x,to_y,to_x\n"), HasSubstr("two columns"));
  EXPECT_THAT(queries_in("from_x,from_y,to_x,to_y\n"), HasSubstr("is empty"));
  EXPECT_THAT(queries_in("version 1\n0 a.map 9 9 1 2\n"), HasSubstr("line 2: expected bucket"));
}

TEST(PointLists, KeepTheirNames) {
  io::Source source("name,y,x\n\"Hut, \"\"old\"\"\",2,1.5\n", "list");
  const auto points = io::read_points(source).points;
  ASSERT_EQ(points.size(), 1);
  EXPECT_EQ(points[0].point, (Point{1.5, 2}));
  EXPECT_EQ(points[0].name, "Hut, \"old\"");
}

TEST(PointLists, LoseNoPlaceThatIsNamedLikeACommentNorGainOne) {
  const auto points_in = [](const std::string& text) {
    io::Source source(text, "list");
    return io::read_points(source).points;
  };
  EXPECT_THAT(error_of([&] { points_in("name,x,y\nHut,1,2\n# 2,3,4\n"); }),
              HasSubstr("line 3: '# 2,3,4' may be a comment or a row"));
  EXPECT_EQ(points_in("name,x,y\n\"# 2\",3,4\n")[0].name, "# 2");
  EXPECT_EQ(points_in("name,x,y\n# huts, sheds, barns\nHut,1,2\n").size(), 1);
  EXPECT_EQ(points_in("x,y,name\n1,2,Hut\n# 3,4,Shed\n").size(), 1);
}

TEST(DamagedText, GivesAMapOrAnErrorThatNamesIt) {
  const std::string_view marks = "\n\r\t ,;\"'#%.-0129eESP[]=\xc3\xa9\xff";
  std::mt19937 random(1);
  for (const std::string clean :
       {"Sab\ncdE\n", "S.#\n#.E\n", "0 0\n0 1\n1 3\nP.%\n", "type a\nheight 1\nwidth 2\nmap\n.@\n",
        "a,b\n1,2\n3,4\n", "[[1,2],[3,4]]", "version 1\n0 a.map 9 9 1 2 3 4 5\n", "1,2,3,4\n",
        ",0,1\n0,1.0,\n1,,2.0\n", "2 2\nS .\n# E\n", "x,y,z\n0,0,1\n1,0,2\n", "a = ['S.', '#E']",
        "ncols 1\nnrows 1\ndx 1\n"}) {
    for (int i = 0; i < 700; ++i) {
      std::string text = clean;
      for (auto edits = random() % 4; edits-- > 0;) {
        const std::size_t at = random() % (text.size() + 1);
        const std::size_t removed = random() % 3;
        const std::size_t added = random() % 2;
        text.replace(at, removed, added, marks[random() % marks.size()]);
      }
      const LoadOptions options = i % 3 == 0   ? with_legend("1=2,*=wall")
                                  : i % 3 == 1 ? kAsCosts
                                               : LoadOptions{};
      const std::string error =
          error_of([&] { return parse(text, options, i % 2 ? "m" : "m.csv"); });
      ASSERT_TRUE(error == "no error" || error.starts_with("m")) << io::printable(text) << error;
      ASSERT_FALSE(queries_in(text).empty());
    }
  }
}

TEST(Tables, LeaveOutTheLabelsThatProgramsAdd) {
  for (const char* text : {
           ",0,1,2\n0,5,6,5\n1,7,8,7\n2,5,5,9\n",
           "\t0\t1\t2\n7\t5\t6\t5\n3\t7\t8\t7\n4\t5\t5\t9\n",
           ",a,b,c\n0,5,6,5\n1,7,8,7\n2,5,5,9\n",
           ",0,1,2\np,5,6,5\nq,7,8,7\nr,5,5,9\n",
           "name,a,b,c\nr1,5,6,5\nr2,7,8,7\nr3,5,5,9\n",
           "y,0,1,2\n0,5,6,5\n1,7,8,7\n2,5,5,9\n",
           ",Unnamed: 0,0,1,2\n0,0,5,6,5\n1,1,7,8,7\n2,2,5,5,9\n",
           "0,1,2\n5.0,6.0,5.0\n7.0,8.0,7.0\n5.0,5.0,9.0\n",
           "0,5.0,6.0,5.0\n1,7.0,8.0,7.0\n2,5.0,5.0,9.0\n",
           "   0  1  2\n0  5  6  5\n1  7  8  7\n2  5  5  9\n",
           "||0|1|2|\n|--:|--:|--:|--:|\n| 0 | 5 | 6 | 5 |\n|1|7|8|7|\n|2|5|5|9|",
           "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5,6,5\n\"2\",7,8,7\n\"3\",5,5,9\n",
           "\"V1\" \"V2\" \"V3\"\n\"1\" 5 6 5\n\"2\" 7 8 7\n\"3\" 5 5 9\n",
           "     [,1] [,2] [,3]\n[1,]    5    6    5\n[2,]    7    8    7\n[3,]    5    5    9\n",
           "3 3\n5 6 5\n7 8 7\n5 5 9\n",
           "3\n5 6 5\n7 8 7\n5 5 9\n",
       }) {
    EXPECT_EQ(outcome(text, kAsCosts), "5 6 5 / 7 8 7 / 5 5 9") << text;
  }
}

TEST(Tables, KeepCellsThatOnlyHappenToCount) {
  EXPECT_EQ(outcome("0,1,2,3\n1,2,3,4\n", kAsHeights), "0 1 2 3 / 1 2 3 4");
  EXPECT_EQ(outcome("0.0,1,2,3\n5,5,5,5\n", kAsHeights), "0 1 2 3 / 5 5 5 5");
  EXPECT_EQ(outcome("0,1,2\n0,0,1\n", kAsHeights), "0 1 2 / 0 0 1");
  EXPECT_EQ(outcome("0,1,2\n1,2,3\n2,3,4\n", kAsHeights), "0 1 2 / 1 2 3 / 2 3 4");
  EXPECT_EQ(outcome("0,1,2\n-1,1,0\n0,2,3\n", kAsHeights), "0 1 2 / -1 1 0 / 0 2 3");
  for (const char* text : {"2.0 2\n7 9\n1 3\n", "2,2\n7,9\n1,3\n"}) {
    EXPECT_EQ(outcome(text, kAsCosts), "2 2 / 7 9 / 1 3") << text;
  }
  EXPECT_EQ(outcome("2 3\n7 9\n1 3\n", kAsCosts), "2 3 / 7 9 / 1 3");
  EXPECT_EQ(outcome("1 5 6\n2 5 6\n3 5 6\n", kAsHeights), "1 5 6 / 2 5 6 / 3 5 6");
}

TEST(Tables, OfSingleDigitsMayHoldTheLettersOfALegend) {
  const LoadOptions walled{.as = Meaning::costs, .legend = parse_legend("X=wall")};
  EXPECT_EQ(outcome("1,X,3\n1,X,1\n1,5,1\n", walled, "a.csv"), "1 # 3 / 1 # 1 / 1 5 1");
  EXPECT_EQ(outcome("X,1,1\nX,9,1\n2,1,1\n", walled, "a.csv"), "# 1 1 / # 9 1 / 2 1 1");
  EXPECT_THAT(outcome("1,X,3\n1,X,1\n1,5,1\n", kAsCosts, "a.csv"),
              HasSubstr("line 1: at cell 1,0, 'X' has no meaning"));
}

TEST(Tables, OfThreeColumnsAreNotTakenForPointsOnAGuess) {
  for (const int rows : {12, 60}) {
    std::string indexed;
    for (int y = 0; y < rows; ++y) indexed += io::concat(y, ",", y / 3 % 2, ",1\n");
    EXPECT_THAT(outcome(indexed, kAsWalls), HasSubstr("the first column may be row labels"));
  }
  EXPECT_THAT(outcome("1,1,1\n1,2,1\n1,3,1\n2,1,2\n2,2,1\n2,3,1\n", kAsCosts),
              HasSubstr("may be a map three cells wide, or lines of x, y and a value"));
  EXPECT_EQ(outcome("[1,1,1]\n[1,2,1]\n[1,3,1]\n[2,1,2]\n[2,2,1]\n[2,3,1]\n", kAsCosts),
            "1 1 1 / 1 2 1 / 1 3 1 / 2 1 2 / 2 2 1 / 2 3 1");
}

TEST(Tables, BlockTheEmptyFieldsOfMissingCells) {
  EXPECT_EQ(outcome("1,2,3\n4,,6\n", kAsCosts), "1 2 3 / 4 # 6");
  EXPECT_EQ(outcome(",3.0,1.0,2.0\n1.0,2.0,1.0,\n", kAsCosts), "# 3 1 2 / 1 2 1 #");
  EXPECT_EQ(outcome("1.0,2.0\n,\n3.0,4.0\n", kAsCosts), "1 2 / # # / 3 4");
  EXPECT_EQ(outcome("a,b,c\n1.0,2.0,\n3.0,4.0,\n", kAsCosts), "1 2 # / 3 4 #");
  EXPECT_EQ(outcome(",0,1\n0,,\n1,3.0,4.0\n2,,\n", kAsCosts), "# # / 3 4 / # #");
  EXPECT_EQ(outcome(",a,b\nr1,,\nr2,3.0,4.0\n", kAsCosts), "# # / 3 4");
  EXPECT_EQ(outcome("0.0,\n1.0,0.0\n", kAsWalls), "1 # / # 1");
  EXPECT_THAT(outcome("1,1,1\n1,,1\n", kAsWalls), HasSubstr("line 2: field 2 is empty"));
}

TEST(Tables, TakeWordsAndNumbersOutOfRange) {
  EXPECT_EQ(outcome("False True\nFALSE TRUE\n", kAsWalls), "1 # / 1 #");
  EXPECT_EQ(outcome("0,1,2\nTrue,False,False\n", kAsWalls), "# 1 1");
  EXPECT_EQ(outcome("1e999,1e-400,None,<NA>,\u22121\n", kAsHeights), "# 0 # # -1");
}

TEST(Arrays, ReadAsProgramsPrintThem) {
  for (const char* text :
       {"[[1.  2.5]\n [3.  4. ]]\n", "array([[1. , 2.5],\n       [3. , 4. ]], dtype=float32)",
        "# costs\ngrid = np.array([\n  [1, 2.5],  # top\n  [3, 4],\n])\n", "[1, 2.5]\n[3, 4]\n",
        "double m[2][2] = {{1, 2.5}, {3, 4}};", "A = [1 2.5; 3 4];", "((1, 2.5), (3, 4))",
        "[(1, 2.5), (3, 4)]", R"([["1", "2.5"], ["3", "4"]])"}) {
    EXPECT_EQ(outcome(text, kAsCosts), "1 2.5 / 3 4") << text;
  }
  EXPECT_EQ(outcome("[[ True False]\n [-- False]]", kAsWalls), "# 1 / # 1");
  EXPECT_THAT(outcome("[[1, 2]]\n[[3, 4]]", kAsCosts), HasSubstr("line 2: expected the end"));
}

TEST(Tables, RefuseARowPastTheLimit) {
  std::string row;
  for (int i = 0; i < 3 * kMaxSide + 2; ++i) row += "1,";
  for (const std::string& text : {row, "[[" + row}) {
    EXPECT_THAT(outcome(text, kAsCosts),
                HasSubstr("line 1: a row may have at most 1000000 values"));
  }
}

}  // namespace
}  // namespace wayfield::testing
