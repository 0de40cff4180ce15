import re

import pytest

from tilelab.hosts.scripts import bundle_modules


@pytest.mark.parametrize("entry_name", ["jupyter/jupyter.js", "web/page.js"])
def test_bundle_has_no_import_and_declares_each_name_once(entry_name):
    script = bundle_modules(entry_name)
    pattern = r"^(?:export )?(?:async )?(?:function|const|let|class) (\w+)"
    names = re.findall(pattern, script, re.M)
    assert "attachInput" in names
    assert len(names) == len(set(names))
    assert not re.search(r"^import ", script, re.M)
