"""The registry: every topic, under its tab. Stories and views are imported when first used."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, cast

from .data.source import IMAGES, NOTHING, PICTURE, TABLE, TEXTS, Source
from .errors import InputError
from .language import _
from .story import Story


@dataclass(frozen=True)
class Topic:
    name: str  #: On the command line, and the folder of its examples.
    tab: str
    title: str  #: On its pill.
    story_path: str  #: Within the tab's folder in mlsteps.core.
    view_path: str  #: Within its tab's folder in mlsteps.app.
    takes: Source = TABLE

    @property
    def story(self) -> type[Story[Any, Any]]:
        return cast(
            type[Story[Any, Any]], resolve_name(f"mlsteps.core.{self.tab}.{self.story_path}")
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
    Topic("kmeans", "clustering", _("Points"), "kmeans_story:KMeans",
          "kmeans_view:KMeansView"),
    Topic("colors", "clustering", _("Picture colors"), "colors_story:Colors",
          "colors_view:ColorsView", PICTURE),
    Topic("mixture", "clustering", _("Gaussian mixture"), "mixture_story:Mixture",
          "mixture_view:MixtureView"),
    Topic("hierarchy", "clustering", _("Hierarchical"), "hierarchy_story:Hierarchy",
          "hierarchy_view:HierarchyView"),
    Topic("density", "clustering", _("DBSCAN"), "density_story:Density",
          "density_view:DensityView"),
    Topic("pca", "projection", _("Points"), "pca_story:PCA",
          "pca_view:PCAView"),
    Topic("images", "projection", _("Images"), "images_story:ImagePCA",
          "images_view:ImagePCAView", IMAGES),
    Topic("correlation", "projection", _("Correlation"), "correlation_story:Correlation",
          "correlation_view:CorrelationView"),
    Topic("documents", "projection", _("LSA"), "documents_story:Documents",
          "documents_view:DocumentsView", TEXTS),
    Topic("autoencoder", "projection", _("Autoencoder"), "autoencoder_story:Autoencoder",
          "autoencoder_view:AutoencoderView"),
    Topic("tsne", "projection", _("t-SNE"), "tsne_story:TSNE",
          "tsne_view:TSNEView"),
    Topic("kdtree", "neighbors", _("Build and search"), "kdtree_story:KDTree",
          "kdtree_view:KDTreeView"),
    Topic("knn", "neighbors", _("Classify"), "knn_story:KNN",
          "knn_view:KNNView"),
    Topic("descent", "descent", _("Surface"), "descent_story:Descent",
          "descent_view:DescentView", NOTHING),
    Topic("regression", "descent", _("Regression"), "regression_story:Regression",
          "regression_view:RegressionView"),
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
