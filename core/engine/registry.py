"""The registry: every topic, under its tab. Stories and views are imported when first used."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, cast

from ..data.source import IMAGES, NOTHING, PICTURE, TABLE, TEXTS, Source
from ..text.errors import InputError
from ..text.language import _
from .story import Story


@dataclass(frozen=True)
class Topic:
    name: str  #: On the command line, and the folder of its examples.
    tab: str
    title: str  #: On its pill.
    story_path: str  #: Within the tab's folder in mlsteps.core.
    takes: Source = TABLE

    @property
    def story(self) -> type[Story[Any, Any]]:
        return cast(
            type[Story[Any, Any]],
            resolve_name(f"mlsteps.core.topics.{self.name}.story:{self.story_path}"),
        )

    @property
    def needs_data(self) -> bool:
        return self.takes is not NOTHING


TABS = {
    "clustering": _("k-means"),
    "projection": _("PCA"),
    "neighbors": _("kd-tree"),
    "descent": _("Gradient descent"),
}

# fmt: off
TOPICS = (
    Topic("kmeans", "clustering", _("Points"), "KMeans"),
    Topic("colors", "clustering", _("Picture colors"), "Colors", PICTURE),
    Topic("mixture", "clustering", _("Gaussian mixture"), "Mixture"),
    Topic("hierarchy", "clustering", _("Hierarchical"), "Hierarchy"),
    Topic("density", "clustering", _("DBSCAN"), "Density"),
    Topic("pca", "projection", _("Points"), "PCA"),
    Topic("images", "projection", _("Images"), "ImagePCA", IMAGES),
    Topic("correlation", "projection", _("Correlation"), "Correlation"),
    Topic("documents", "projection", _("LSA"), "Documents", TEXTS),
    Topic("autoencoder", "projection", _("Autoencoder"), "Autoencoder"),
    Topic("tsne", "projection", _("t-SNE"), "TSNE"),
    Topic("kdtree", "neighbors", _("Build and search"), "KDTree"),
    Topic("knn", "neighbors", _("Classify"), "KNN"),
    Topic("descent", "descent", _("Surface"), "Descent", NOTHING),
    Topic("regression", "descent", _("Regression"), "Regression"),
)
# fmt: on


def find(name: str) -> Topic:
    for topic in TOPICS:
        if topic.name == name:
            return topic
    raise InputError(
        _("There is no topic “{name}”; the topics are {names}.").format(
            name=name, names=", ".join(topic.name for topic in TOPICS)
        )
    )
