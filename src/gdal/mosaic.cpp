#include "gdal/mosaic.hpp"

#include <cpl_conv.h>
#include <cpl_minixml.h>
#include <cpl_string.h>

#include <array>
#include <filesystem>
#include <vector>

namespace wayfield::gdal {
namespace {

std::vector<CPLXMLNode*> child_elements(CPLXMLNode* parent) {
  std::vector<CPLXMLNode*> elements;
  for (CPLXMLNode* node = parent != nullptr ? parent->psChild : nullptr; node != nullptr;
       node = node->psNext) {
    if (node->eType == CXT_Element) elements.push_back(node);
  }
  return elements;
}

}  // namespace

void MosaicGaps::mark_gaps(CPLXMLNode* band, CPLXMLNode* root, const std::string& folder) {
  if (EQUAL(CPLGetXMLValue(band, "subClass", ""), "VRTRawRasterBand")) return;
  CPLSetXMLValue(band, "#dataType", "Float32");
  CPLXMLNode* const warping = CPLGetXMLNode(root, "GDALWarpOptions");
  if (warping != nullptr) CPLSetXMLValue(warping, "WorkingDataType", "Float32");
  if (CPLGetXMLNode(band, "NoDataValue") == nullptr) {
    has_gaps_ = true;
    CPLSetXMLValue(band, "NoDataValue", "nan");
    if (warping != nullptr) {
      CPLAddXMLAttributeAndValue(CPLCreateXMLElementAndValue(warping, "Option", "nan"), "name",
                                 "INIT_DEST");
    }
  }
  for (CPLXMLNode* source : child_elements(band)) use_copy(source, "SourceFilename", folder);
}

void MosaicGaps::use_copy(CPLXMLNode* source, const std::string& key, const std::string& folder) {
  std::filesystem::path name = CPLGetXMLValue(source, key.c_str(), "");
  if (!EQUAL(name.extension().c_str(), ".vrt")) return;
  if (CPLTestBool(CPLGetXMLValue(source, (key + ".relativeToVRT").c_str(), "0"))) {
    name = folder / name;
  }
  name = std::filesystem::absolute(name);
  CPLSetXMLValue(source, key.c_str(), copy_of(name).c_str());
  CPLSetXMLValue(source, (key + ".#relativeToVRT").c_str(), "0");
  CPLSetXMLValue(source, "OpenOptions.OOI.#key", "ROOT_PATH");
  CPLSetXMLValue(source, "OpenOptions.OOI", name.parent_path().c_str());
  if (CPLXMLNode* const properties = CPLGetXMLNode(source, "SourceProperties")) {
    CPLSetXMLValue(properties, "#DataType", "Float32");
  }
}

std::string MosaicGaps::copy_of(const std::string& path) {
  const std::filesystem::path plain = std::filesystem::path(path).lexically_normal();
  const auto [entry, is_new] =
      copies_.emplace(plain, memory_.path(std::to_string(copies_.size()) + ".vrt"));
  if (!is_new) return entry->second;
  const Xml tree(CPLParseXMLFile(path.c_str()));
  CPLXMLNode* const root = CPLGetXMLNode(tree.get(), "=VRTDataset");
  const std::string folder = std::filesystem::path(path).parent_path();
  for (CPLXMLNode* node : child_elements(root)) {
    if (EQUAL(node->pszValue, "VRTRasterBand")) mark_gaps(node, root, folder);
    if (EQUAL(node->pszValue, "GDALWarpOptions")) use_copy(node, "SourceDataset", folder);
  }
  CPLSerializeXMLTreeToFile(tree.get(), entry->second.c_str());
  return entry->second;
}

GDALRasterBandH MosaicGaps::band() {
  if (copies_.empty()) {
    const Errors errors;
    const std::string copy = copy_of(path_);
    const std::string root = "ROOT_PATH=" + std::filesystem::path(path_).parent_path().string();
    const std::array<const char*, 2> options = {root.c_str(), nullptr};
    if (has_gaps_) {
      dataset_.reset(GDALOpenEx(copy.c_str(), GDAL_OF_RASTER, nullptr, options.data(), nullptr));
      if (!dataset_) errors.fail("may have gaps that cannot be found. Give it a nodata value");
    }
  }
  return dataset_ ? GDALGetRasterBand(dataset_.get(), band_) : nullptr;
}

}  // namespace wayfield::gdal
