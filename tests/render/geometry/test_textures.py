import numpy as np
import pytest

from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.textures import MATERIALS, NEUTRAL, SIDE, ripmaps


@pytest.mark.parametrize("texture", [t for t in Texture if MATERIALS[t].pattern])
def test_a_pattern_repeats_without_a_seam_and_keeps_its_colour(texture):
    pattern = ripmaps()[texture, :SIDE, :SIDE].astype(float)
    assert pattern.std() > 0.5
    assert pattern.mean() == pytest.approx(NEUTRAL, rel=0.08)
    assert ripmaps()[texture, -2, 2 * SIDE - 2] == pytest.approx(pattern.mean(), abs=1)
    for rows in (pattern, pattern.T):
        assert np.abs(rows[0] - rows[-1]).mean() <= np.abs(np.diff(rows, axis=0)).mean(1).max() + 1
