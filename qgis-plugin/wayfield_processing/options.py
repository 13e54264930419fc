"""The kinds of input. Each makes a parameter of QGIS's, and turns its value into arguments."""

from __future__ import annotations

import shlex
from dataclasses import dataclass, field
from typing import Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsProcessing,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProcessingParameterDefinition,
    QgsProcessingParameterEnum,
    QgsProcessingParameterExtent,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterMultipleLayers,
    QgsProcessingParameterNumber,
    QgsProcessingParameterPoint,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
    QgsProcessingParameterVectorDestination,
)

from .layers import features_file, raster_file


@dataclass
class Job:
    """One run of an algorithm."""

    algorithm: QgsProcessingAlgorithm
    parameters: dict[str, Any]
    context: QgsProcessingContext
    feedback: QgsProcessingFeedback
    results: dict[str, str] = field(default_factory=dict)

    def read(self, kind: str, name: str, *more: object) -> Any:
        """A parameter's value, by one of QGIS's `parameterAs...` functions."""
        reader = getattr(self.algorithm, f"parameterAs{kind}")
        return reader(self.parameters, name, self.context, *more)

    def layer(self, kind: str, option: Option) -> Any:
        if (layer := self.read(kind, option.name)) is None:
            raise QgsProcessingException(f"{option.label}: the layer could not be loaded.")
        return layer

    def has(self, name: str) -> bool:
        return bool(self.parameters.get(name))

    def crs(self) -> QgsCoordinateReferenceSystem:
        return self.read("RasterLayer", "MAP").crs()


@dataclass(frozen=True)
class Option:
    """Text, unless a subclass says otherwise."""

    name: str
    flag: str
    label: str
    help: str = ""
    default: str | None = None
    required: bool = False
    advanced: bool = False

    def parameter(self) -> QgsProcessingParameterDefinition:
        return QgsProcessingParameterString(self.name, self.label, self.default)

    def values(self, job: Job) -> list[str]:
        text = job.read("String", self.name).strip()
        return [text] if text else []

    def arguments(self, job: Job) -> list[str]:
        """A value is joined to its flag, so that none can be taken for another flag."""
        return [f"{self.flag}={value}" for value in self.values(job)] if self.flag else []


class Number(Option):
    def parameter(self) -> QgsProcessingParameterDefinition:
        kind = QgsProcessingParameterNumber.Double
        return QgsProcessingParameterNumber(self.name, self.label, kind, minValue=0)


class Snap(Number):
    """To a route or a corridor, the flag alone moves only the starts."""

    def arguments(self, job: Job) -> list[str]:
        has_goals = job.algorithm.name() in ("route", "corridor")
        flags = [self.flag, "--snap-goal"] if has_goals else [self.flag]
        return [f"{flag}={value}" for value in self.values(job) for flag in flags]


@dataclass(frozen=True)
class Choice(Option):
    #: What the user reads, and what the command gets for it. The first is the default.
    choices: dict[str, str] = field(default_factory=dict)

    def parameter(self) -> QgsProcessingParameterDefinition:
        return QgsProcessingParameterEnum(self.name, self.label, list(self.choices), defaultValue=0)

    def values(self, job: Job) -> list[str]:
        value = list(self.choices.values())[job.read("Enum", self.name)]
        return [value] if value else []


class Raster(Option):
    def parameter(self) -> QgsProcessingParameterDefinition:
        return QgsProcessingParameterRasterLayer(self.name, self.label)

    def files(self, job: Job) -> list[str]:
        return [raster_file(job.layer("RasterLayer", self))] if job.has(self.name) else []


class Layer(Raster):
    """A raster that prices the map. Its legend, if it can have one, is the option NAME_LEGEND."""

    def values(self, job: Job) -> list[str]:
        legend = job.read("String", f"{self.name}_LEGEND").strip()
        # A colon alone says that the map's legend is not for this layer.
        ending = f":{legend}" if legend or job.has("LEGEND") else ""
        return [file + ending for file in self.files(job)]


class Layers(Layer):
    def parameter(self) -> QgsProcessingParameterDefinition:
        return QgsProcessingParameterMultipleLayers(self.name, self.label, QgsProcessing.TypeRaster)

    def files(self, job: Job) -> list[str]:
        return [raster_file(layer) for layer in job.read("LayerList", self.name)]


class Features(Option):
    def parameter(self) -> QgsProcessingParameterDefinition:
        kinds = [QgsProcessing.TypeVectorAnyGeometry]
        return QgsProcessingParameterFeatureSource(self.name, self.label, kinds)

    def values(self, job: Job) -> list[str]:
        if not job.has(self.name):
            return []
        source = job.layer("Source", self)
        return [features_file(source, self.name.lower(), job.context, job.feedback)]


class Burn(Features):
    """Its price is in the options NAME_FIELD and NAME_COST."""

    def values(self, job: Job) -> list[str]:
        parts = (job.read("String", f"{self.name}_{part}").strip() for part in ("FIELD", "COST"))
        price = ":".join(filter(None, parts))
        if job.has(self.name) and not price:
            raise QgsProcessingException(f"{self.label}: give their cost, or a field that has it.")
        return [f"{file}={price}" for file in super().values(job)]


class Column(Option):
    """A field of the layer whose option's name begins its own."""

    def parameter(self) -> QgsProcessingParameterDefinition:
        layer = self.name.rpartition("_")[0]
        return QgsProcessingParameterField(self.name, self.label, parentLayerParameterName=layer)


class Point(Option):
    def parameter(self) -> QgsProcessingParameterDefinition:
        return QgsProcessingParameterPoint(self.name, self.label)

    def values(self, job: Job) -> list[str]:
        if not job.has(self.name):
            return []
        point = job.read("Point", self.name, job.crs())
        return [f"{point.x()!r},{point.y()!r}"]


class Window(Option):
    def parameter(self) -> QgsProcessingParameterDefinition:
        return QgsProcessingParameterExtent(self.name, self.label)

    def values(self, job: Job) -> list[str]:
        if not job.has(self.name):
            return []
        box = job.read("Extent", self.name, job.crs())
        return [f"{box.xMinimum()!r},{box.yMinimum()!r},{box.xMaximum()!r},{box.yMaximum()!r}"]


class OtherFlags(Option):
    def arguments(self, job: Job) -> list[str]:
        try:
            return shlex.split(job.read("String", self.name))
        except ValueError as error:
            raise QgsProcessingException(f"{self.label}: {error}.") from error


@dataclass(frozen=True)
class Output(Option):
    #: "lines", "areas", "raster", or a filter for QGIS's file dialog.
    holds: str = "raster"

    def parameter(self) -> QgsProcessingParameterDefinition:
        shapes = {"lines": QgsProcessing.TypeVectorLine, "areas": QgsProcessing.TypeVectorPolygon}
        if self.holds in shapes:
            made = QgsProcessingParameterVectorDestination(
                self.name, self.label, shapes[self.holds]
            )
        elif self.holds == "raster":
            made = QgsProcessingParameterRasterDestination(self.name, self.label)
        else:
            made = QgsProcessingParameterFileDestination(self.name, self.label, self.holds)
        made.setCreateByDefault(self.required)
        return made

    def values(self, job: Job) -> list[str]:
        if not job.has(self.name):
            return []
        is_layer = self.holds in ("lines", "areas", "raster")
        job.results[self.name] = job.read("OutputLayer" if is_layer else "FileOutput", self.name)
        return [job.results[self.name]]
