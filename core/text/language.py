"""Translation. Every sentence that users see passes whole through `_` or `ngettext`."""

import gettext

from mlsteps import resources

_catalog = gettext.translation("mlsteps", resources.path("locale"), fallback=True)
_ = _catalog.gettext
ngettext = _catalog.ngettext
