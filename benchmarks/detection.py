"""Can a detector that the models were not tuned on name them? Needs torch and transformers.

OWL-ViT names the crops that `recognition.py` cuts from north-facing pictures, and then the types
that are most often confused, each alone, from the front, the side and behind.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

import numpy as np
import torch
from PIL import Image
from recognition import ONLY_IN_HOUSES, POOL, Guesses, Sample, accuracies, crop, object_samples
from transformers import OwlViTForObjectDetection, OwlViTProcessor

from roomspace.core.seeding import Seed, generator, shuffled
from roomspace.render.backends.cpu.portrait import portrait
from roomspace.render.geometry.models import model_of
from roomspace.scenes.catalogue import assets_of
from roomspace.scenes.names import noun, with_article
from roomspace.scenes.sampling.sampler import sample_room

MODEL = "google/owlvit-base-patch32"
CONFUSED = (
    "WashingMachine", "ClothesDryer", "Fridge", "Desk", "TVStand", "SideTable", "Safe",
    "LaundryHamper", "Sofa", "ArmChair",
)  # fmt: skip
SIDES = {"front": 0, "side": 90, "back": 180}
IN_ROOMS = "north_facing"
CROPS = 12  # Of each type, in rooms and from each side.
ACROSS, CELL = 3, 256  # The detector takes 768 pixels, so it is given nine crops at once.


class Detector:
    def __init__(self, names: Sequence[str]) -> None:
        self._model = OwlViTForObjectDetection.from_pretrained(MODEL).eval()
        self._processor, self._names = OwlViTProcessor.from_pretrained(MODEL), names
        prompts = [f"a photo of {with_article(name)}" for name in names]
        with torch.inference_mode():
            tokens = self._processor(text=[prompts], return_tensors="pt")
            pooled = self._model.owlvit.text_model(**tokens).pooler_output
            self._queries = self._model.owlvit.text_projection(pooled)[None]

    def guesses(self, samples: Iterable[Sample]) -> Guesses:
        mixed = shuffled(list(samples), generator("sheets"))
        guesses: Guesses = defaultdict(lambda: defaultdict(list))
        for start in range(0, len(mixed), ACROSS**2):
            some = mixed[start : start + ACROSS**2]
            for (view, name, _), guess in zip(some, self._named(some), strict=True):
                guesses[view][name].append(guess)
        return guesses

    @torch.inference_mode()
    def _named(self, samples: Sequence[Sample]) -> Iterator[str]:
        """The best name of any box that lies in a crop's cell and spans half of it."""
        sheet = Image.new("RGB", (ACROSS * CELL,) * 2, "grey")
        cells = [divmod(index, ACROSS) for index in range(len(samples))]
        for (x, y), sample in zip(cells, samples, strict=True):
            sheet.paste(sample.image, (x * CELL + 16, y * CELL + 16))
        pixels = self._processor(images=sheet, return_tensors="pt")["pixel_values"]
        grid = self._model.image_embedder(pixels)[0]
        patches = grid.flatten(1, 2)
        scores = self._model.class_predictor(patches, self._queries)[0][0]
        boxes = self._model.box_predictor(patches, grid)[0] * ACROSS
        spans = boxes[:, 2:].max(dim=1).values
        for cell in cells:
            inside = (boxes[:, :2].floor() == torch.tensor(cell)).all(dim=1)
            found = scores[inside & (spans > 0.5) & (spans < 1.1)]
            yield self._names[int(found.max(dim=0).values.argmax())] if len(found) else "nothing"


def portraits() -> Iterator[Sample]:
    """Assets from across the catalogue, each within 35° of straight on to the side."""
    for category in CONFUSED:
        assets = assets_of(category)
        for index, turn in enumerate(np.linspace(-35, 35, CROPS).tolist()):
            asset = assets[index * len(assets) // CROPS]
            mesh = model_of(category, asset.asset_id, (asset.size_x, asset.size_y, asset.size_z))
            for side, yaw in SIDES.items():
                if image := crop(portrait(mesh, CELL, yaw=yaw + turn), 1):
                    yield Sample(side, noun(category), image)


def report(guesses: Guesses) -> None:
    views = IN_ROOMS, *SIDES
    scores = {view: accuracies(guesses[view]) for view in views}
    print(
        f"In rooms, mean over {len(scores[IN_ROOMS])} types: {fmean(scores[IN_ROOMS].values()):.1%}"
    )
    print(f"\n| Type | In rooms | {' | '.join(SIDES)} | Most often taken for |")
    print("|---|---:|---:|---:|---:|---|")
    for name in (names := [noun(category) for category in CONFUSED]):
        mistakes = Counter(g for view in views for g in guesses[view][name] if g != name)
        shares = " | ".join(f"{scores[view][name]:.0%}" for view in views)
        print(f"| {name} | {shares} | {max(mistakes, key=mistakes.get, default='')} |")
    means = (fmean(scores[view][name] for name in names) for view in views)
    print(f"| Mean | {' | '.join(f'{mean:.0%}' for mean in means)} | |")


def main() -> None:
    scenes = [sample_room(i, Seed(index=i).generator("sample")) for i in range(POOL)]
    placed = {thing.category for scene in scenes for thing in scene.furniture}
    wanted = Counter({(IN_ROOMS, noun(category)): CROPS for category in placed})
    detector = Detector(sorted(map(noun, placed | ONLY_IN_HOUSES)))
    report(detector.guesses([*object_samples(scenes, 0, wanted), *portraits()]))


if __name__ == "__main__":
    main()
