#include "gis/terrain.hpp"

#include <cmath>

namespace wayfield::testing {

std::string Terrain::esri_text(int width, int height, const std::string& values) {
  return "ncols " + std::to_string(width) + "\nnrows " + std::to_string(height) +
         "\nxllcorner 500000\nyllcorner 4400000\ncellsize 30\nNODATA_value -9999\n" + values + "\n";
}

void Terrain::raster(const std::string& name, int width, int height, const std::string& values,
                     const std::string& options) {
  write("source.asc", esri_text(width, height, values));
  tool("gdal_translate -q " + options + " source.asc " + name + " && rm source.asc");
}

std::string Terrain::tool(const std::string& line) {
  const Outcome outcome = run(line);
  EXPECT_EQ(outcome.status, 0) << line << "\n" << outcome.err;
  return outcome.out;
}

std::string Terrain::values_of(const std::string& file) {
  return tool("gdal_translate -q -of XYZ " + file + " /vsistdout/ | cut -d' ' -f3 | tr '\\n' ' '");
}

double Terrain::number_after(const std::string& label, const std::string& text) {
  const std::size_t at = text.find(label);
  EXPECT_NE(at, std::string::npos) << label << " is not in " << text;
  return at == std::string::npos ? NAN : std::strtod(text.c_str() + at + label.size(), nullptr);
}

double Terrain::cost(const std::string& route_arguments) {
  return number_after("\"cost\": ", output("route --json " + route_arguments));
}

Map Terrain::heights(const std::string& file, LoadOptions options) {
  options.as = Meaning::heights;
  return load(file, options);
}

std::string Terrain::walls_of(const Map& map) {
  std::string text;
  for (int y = 0; y < map.grid.height(); ++y) {
    if (y > 0) text += '\n';
    for (int x = 0; x < map.grid.width(); ++x) text += map.grid.blocked({x, y}) ? '#' : '.';
  }
  return text;
}

}  // namespace wayfield::testing
