"""The four algorithms, each a list of options for one of the command's subcommands."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProcessingOutputString,
    QgsProcessingParameterDefinition,
)

from . import command
from .options import (
    Burn,
    Choice,
    Column,
    Features,
    Job,
    Layer,
    Layers,
    Number,
    Option,
    OtherFlags,
    Output,
    Point,
    Raster,
    Snap,
    Window,
)


@dataclass(frozen=True)
class Recipe:
    name: str
    title: str
    help: str
    places: list[Option]
    rest: list[Option]


def _places(name: str, flag: str, label: str) -> list[Option]:
    shapes = "Points, lines or polygons. A line or a polygon is reached at its cheapest cell."
    return [
        Features(name, flag, label, shapes),
        Point(f"{name}_POINT", flag, "or a point on the map", "It counts with the layer's places."),
        Column(f"{name}_NAME", "--name-column", f"{label}: field of names", advanced=True),
    ]


def _burn(name: str, label: str, help: str) -> list[Option]:
    price = "With no field, a number. With a field of classes, a legend such as primary=1,*=5."
    return [
        Burn(name, "--burn", label, help),
        Column(f"{name}_FIELD", "", f"{label}: field of costs or classes"),
        Option(f"{name}_COST", "", f"{label}: cost or legend", price),
    ]


_MAP = Raster("MAP", "", "Raster", "The elevation model, or a raster of costs.", required=True)
_MEANINGS = {"heights": "heights", "costs": "costs", "speeds in km/h": "speeds", "walls": "walls"}
_WALKS = {
    "the usual: Tobler's walking time on heights": "",
    "Naismith's walking time, as in r.walk": "naismith",
    "distance": "distance",
}
_MOVES = {"8": "", "4": "4", "16": "16", "32": "32", "any angle": "any"}
_LEGEND = "Such as 11=wall,41..43=2,*=1."
_GROUND = [
    Option("LEGEND", "--legend", "Raster: legend, if it holds classes", _LEGEND),
    Layer("COVER", "--costs", "Land cover", "It multiplies the cost, and may lie on another grid."),
    Option("COVER_LEGEND", "", "Land cover: cost of each class", _LEGEND),
    Layers("COSTS", "--costs", "More cost layers", "They multiply too."),
    Number("SPEED", "--speeds", "Speed in km/h", "The numbers of roads are then speeds too."),
    Features("BARRIERS", "--barriers", "Barriers", "Lines or polygons that no route crosses."),
    Features("MORE_BARRIERS", "--barriers", "More barriers", "Such as lakes, beside rivers."),
    *_burn("ROADS", "Roads or paths", "Their cells get this cost, even across a barrier."),
    Number("MAX_UPHILL", "--max-uphill", "Steepest grade up, in percent"),
    Number("MAX_DOWNHILL", "--max-downhill", "Steepest grade down, in percent"),
    Choice("MOVES", "--moves", "Moves", "More moves give straighter routes.", choices=_MOVES),
    Snap("SNAP", "--snap", "Snap distance in metres", "A blocked place moves up to this far."),
]
_ADVANCED = [
    *_burn("BRIDGES", "Bridges", "Like the roads, but laid after them."),
    Layer("SPEEDS", "--speeds", "Layer of speeds in km/h", "In place of one speed."),
    Option("SPEEDS_LEGEND", "", "Layer of speeds: km/h of each class", _LEGEND),
    Layer("FRICTION", "--friction", "Friction layer", "It adds a cost for each metre."),
    Choice("WALK", "--walk", "What a step costs", choices=_WALKS),
    Number("MAX_COST", "--max-cost", "Highest cost", "A time is in seconds."),
    Window("WINDOW", "--window", "Part of the raster to read"),
    Number("RESOLUTION", "--resolution", "Cell size in metres"),
    OtherFlags("FLAGS", "", "Other flags", "Any of the command's, such as --band 2."),
]
_ENDS = [*_places("FROM", "--from", "Starts"), *_places("TO", "--to", "Goals")]
_SLACK = "How much dearer than the cheapest a route may be: a cost, or such as 5%."
_PICTURE = Output("PICTURE", "--output", "Picture", holds="PNG files (*.png)")
_TABLE_OR_CHART = "CSV files (*.csv);;JSON files (*.json);;PNG charts (*.png)"

RECIPES = [
    Recipe(
        "route",
        "Least-cost route",
        "Finds the cheapest route from any start to any goal, with its length, ascent and time.",
        _ENDS,
        [
            Output("OUTPUT", "--output", "Route", required=True, holds="lines"),
            Output("PROFILE", "--profile", "Profile", holds=_TABLE_OR_CHART),
        ],
    ),
    Recipe(
        "field",
        "Travel time or cost field",
        "Finds each cell's cost from the nearest start, or to the nearest goal; give one of the "
        "two. It also draws the areas within some levels, and each place's catchment.",
        _ENDS,
        [
            Option("LEVELS", "--levels", "Levels", "Costs, or such as 30min,1h,2h or 500m,2km."),
            Output("OUTPUT", "--output", "Cost", required=True),
            Output("CONTOURS", "--contours", "Areas within the levels", holds="areas"),
            Output("CATCHMENTS", "--catchments", "Catchments", holds="areas"),
        ],
    ),
    Recipe(
        "corridor",
        "Least-cost corridor",
        "Finds every cell that a route passes at little more than the cheapest cost. Each has the "
        "cheapest cost by way of it.",
        _ENDS,
        [
            Option("SLACK", "--slack", "Slack", _SLACK, default="5%"),
            Output("OUTPUT", "--output", "Corridor", required=True),
            Output("OUTLINE", "--output", "Outline", holds="areas"),
            Output("ROUTE", "--route", "Cheapest route", holds="lines"),
        ],
    ),
    Recipe(
        "network",
        "Least-cost network",
        "Finds the routes that join all the places most cheaply, and the corridors round them.",
        _places("FROM", "--from", "Places"),
        [
            Option("SLACK", "--slack", "Slack of the corridors", _SLACK),
            Output("OUTPUT", "--output", "Network", required=True, holds="lines"),
            Output("CORRIDORS", "--corridors", "Corridors"),
        ],
    ),
]


class Algorithm(QgsProcessingAlgorithm):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self._recipe = recipe
        meaning = Choice("AS", "--as", "Its numbers are", choices=_MEANINGS)
        self._options = [
            _MAP,
            meaning,
            *recipe.places,
            *_GROUND,
            *_ADVANCED,
            *recipe.rest,
            _PICTURE,
        ]

    def createInstance(self) -> Algorithm:
        return Algorithm(self._recipe)

    def name(self) -> str:
        return self._recipe.name

    def displayName(self) -> str:
        return self._recipe.title

    def shortDescription(self) -> str:
        return self._recipe.help

    def shortHelpString(self) -> str:
        return (
            f"{self._recipe.help}\n"
            "On heights the cost is a walking time in seconds. Cost layers and legends multiply it. "
            "Layers may be in any coordinate system.\n"
            f"Rest the pointer on an input for its help. 'wayfield {self.name()} --help' lists the "
            "other flags, and the log shows the whole command."
        )

    def initAlgorithm(self, _configuration: object = None) -> None:
        for option in self._options:
            parameter = option.parameter()
            flags = parameter.flags()
            if not option.required and not isinstance(option, Choice):
                flags |= QgsProcessingParameterDefinition.FlagOptional
            if option.advanced or option in _ADVANCED:
                flags |= QgsProcessingParameterDefinition.FlagAdvanced
            parameter.setFlags(flags)
            parameter.setHelp(
                f"{option.help} ({option.flag})".strip() if option.flag else option.help
            )
            self.addParameter(parameter)
        self.addOutput(QgsProcessingOutputString("SUMMARY", "What the command printed"))

    def processAlgorithm(
        self,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
    ) -> dict[str, str]:
        job = Job(self, parameters, context, feedback)
        if job.has("SPEED") and job.has("SPEEDS"):
            raise QgsProcessingException("Give one speed or a layer of speeds, and not both.")
        arguments = [command.find(), self.name(), *_MAP.files(job), "--coords=map"]
        for option in self._options:
            arguments += option.arguments(job)
        if feedback.isCanceled() or (summary := command.run(arguments, feedback)) is None:
            return {}
        return {**job.results, "SUMMARY": summary}
