"""A QGIS Processing plug-in that runs the wayfield command."""

from .provider import Plugin


def classFactory(_interface: object) -> Plugin:
    return Plugin()
