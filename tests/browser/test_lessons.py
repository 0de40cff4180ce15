import pytest

from tilelab.workspace.editions import list_lessons


@pytest.mark.parametrize("lesson", list_lessons(), ids=lambda path: path.stem)
def test_canvases_match_kernel_after_run_all_and_reload(lab, lesson):
    with lab.lesson(lesson) as notebook:
        notebook.run_all()
        count = notebook.assert_pixels_match()
        notebook.reload()
        assert notebook.assert_pixels_match() == count > 0
        assert notebook.errors == []
