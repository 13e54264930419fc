#include <cpl_string.h>
#include <gdal_alg.h>
#include <gdalwarper.h>

#include <cmath>

#include "gdal/parts.hpp"

namespace wayfield::gdal {
namespace {

/// A dataset whose one band is the caller's memory.
Dataset dataset_over(const io::Extent& extent, GDALDataType type, void* values) {
  Dataset dataset(
      GDALCreate(GDALGetDriverByName("MEM"), "", extent.width, extent.height, 0, type, nullptr));
  std::array<char, 64> address{};
  CPLPrintPointer(address.data(), values, address.size() - 1);
  CPLStringList options;
  options.SetNameValue("DATAPOINTER", address.data());
  if (dataset) GDALAddBand(dataset.get(), type, options.List());
  return dataset;
}

}  // namespace

void warp(GDALRasterBandH band, const Frame& frame, const io::Extent& onto, bool nearest,
          GDALDataType type, void* values) {
  constexpr double kMostErrorInCells = 0.001;
  const bool both_named = !frame.crs.empty() && !onto.frame->crs.empty();
  const Errors errors;
  const Dataset target = dataset_over(onto, type, values);
  const Owned<void*, GDALDestroyTransformer> exact(GDALCreateGenImgProjTransformer3(
      both_named ? frame.crs.c_str() : nullptr, geotransform_of(frame).data(),
      both_named ? onto.frame->crs.c_str() : nullptr, geotransform_of(*onto.frame).data()));
  if (!target || !exact) errors.fail("cannot be brought into the map's coordinate system");
  const Owned<void*, GDALDestroyTransformer> quick(
      GDALCreateApproxTransformer(GDALGenImgProjTransform, exact.get(), kMostErrorInCells));

  const Owned<GDALWarpOptions*, GDALDestroyWarpOptions> options(GDALCreateWarpOptions());
  options->hSrcDS = GDALGetBandDataset(band);
  options->hDstDS = target.get();
  options->eResampleAlg = nearest ? GRA_NearestNeighbour : GRA_Bilinear;
  options->eWorkingDataType = type;
  options->pfnTransformer = GDALApproxTransform;
  options->pTransformerArg = quick.get();
  GDALWarpInitDefaultBandMapping(options.get(), 1);
  options->panSrcBands[0] = GDALGetBandNumber(band);
  int has_nodata = 0;
  const double nodata = GDALGetRasterNoDataValue(band, &has_nodata);
  GDALWarpInitSrcNoDataReal(options.get(), has_nodata != 0 ? nodata : std::nan(""));
  GDALWarpInitDstNoDataReal(options.get(), std::nan(""));
  if ((GDALGetMaskFlags(band) & GMF_ALPHA) != 0) {
    options->nSrcAlphaBand = GDALGetRasterCount(options->hSrcDS);
  }
  // The last keeps a cell blocked where its centre has no data, though its neighbours have.
  for (const char* option :
       {"INIT_DEST=NO_DATA", "ERROR_OUT_IF_EMPTY_SOURCE_WINDOW=NO", "UNIFIED_SRC_NODATA=YES"}) {
    options->papszWarpOptions = CSLAddString(options->papszWarpOptions, option);
  }

  // Points with no place in the other system raise errors too, and just stay without data.
  const Owned<GDALWarpOperationH, GDALDestroyWarpOperation> operation(
      GDALCreateWarpOperation(options.get()));
  if (!operation ||
      GDALChunkAndWarpImage(operation.get(), 0, 0, onto.width, onto.height) != CE_None) {
    errors.fail("cannot be resampled, and may be cut off or damaged");
  }
}

}  // namespace wayfield::gdal
