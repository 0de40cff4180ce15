import shutil

import pytest

from tests.support.environments import NON_ASCII_DIRECTORY_NAME
from tilelab.workspace.editions import copy_course


@pytest.fixture(scope="session")
def create_course(tmp_path_factory):
    """Return a function that puts a student copy in a directory, faster than copy_course."""
    template = tmp_path_factory.mktemp("course")
    copy_course(template)
    return lambda directory: shutil.copytree(template, directory)


@pytest.fixture
def course(create_course, tmp_path):
    return create_course(tmp_path / NON_ASCII_DIRECTORY_NAME)
