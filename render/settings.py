"""The options that decide how rooms are drawn."""

from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, ConfigDict, Field

from roomspace.core.seeding import Seed
from roomspace.render.backends import RENDERERS

MIN_IMAGE_SIZE, MAX_IMAGE_SIZE = 64, 2048

if TYPE_CHECKING:
    from numpy.random import Generator

    RendererName = str
else:
    RendererName = Literal[*RENDERERS, "none"]


class RenderSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    renderer: RendererName = Field(
        default="cpu", description="What draws the pictures: our rasteriser, AI2-THOR, or nothing."
    )
    image_size: int = Field(
        default=512,
        ge=MIN_IMAGE_SIZE,
        le=MAX_IMAGE_SIZE,
        description="Picture height in pixels. Top-down is square, north-facing twice as wide.",
    )
    depth: bool = Field(default=False, description="Also store depth maps, in millimetres.")
    decor_seed: int | None = Field(
        default=None,
        ge=0,
        lt=1 << 63,
        description="The seed of the rooms' colours, materials and lights, where it is not --seed.",
    )

    def decor_rng(self, seed: Seed) -> "Generator":
        own = seed if self.decor_seed is None else replace(seed, seed=self.decor_seed)
        return own.generator("render")
