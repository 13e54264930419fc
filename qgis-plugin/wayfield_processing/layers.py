"""QGIS's layers as files that the command reads."""

from __future__ import annotations

from qgis.core import (
    QgsFeatureRequest,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeatureSource,
    QgsProcessingFeedback,
    QgsProcessingUtils,
    QgsRasterLayer,
    QgsVectorFileWriter,
)


def raster_file(layer: QgsRasterLayer) -> str:
    """Refuses a layer whose file alone would give other values, or put them elsewhere."""
    provider = layer.dataProvider()
    if layer.providerType() != "gdal":
        problem = "is not a file"
    elif layer.crs() != provider.crs():
        problem = "has a coordinate system that was set in QGIS, and is not in its file"
    elif any(provider.userNoDataValues(band + 1) for band in range(layer.bandCount())):
        problem = "has no-data values that were set in QGIS, and are not in its file"
    else:
        return str(layer.source())
    raise QgsProcessingException(
        f"The layer '{layer.name()}' {problem}. Save it as a GeoTIFF with Export > Save As, "
        "and use that."
    )


def features_file(
    source: QgsProcessingFeatureSource,
    name: str,
    context: QgsProcessingContext,
    feedback: QgsProcessingFeedback,
) -> str:
    """A temporary copy, even of a file: that lacks the layer's filter, joins and unsaved edits."""
    path = str(QgsProcessingUtils.generateTempFilename(f"{name}.gpkg"))
    options = QgsVectorFileWriter.SaveVectorOptions()
    options.driverName = "GPKG"
    # A field named "fid" would else have to be unique, which it is not in merged layers.
    options.layerOptions = ["FID=wayfield_row", "SPATIAL_INDEX=NO"]
    writer = QgsVectorFileWriter.create(
        path,
        source.fields(),
        source.wkbType(),
        source.sourceCrs(),
        context.transformContext(),
        options,
    )
    # The command deals with invalid shapes itself, where QGIS might skip them.
    as_they_are = QgsProcessingFeatureSource.FlagSkipGeometryValidityChecks
    for feature in source.getFeatures(QgsFeatureRequest(), as_they_are):
        if writer.hasError() or feedback.isCanceled() or not writer.addFeature(feature):
            break
    if writer.hasError():
        raise QgsProcessingException(
            f"The layer '{source.sourceName()}' could not be copied: {writer.errorMessage()}"
        )
    del writer  # This closes the file.
    return path
