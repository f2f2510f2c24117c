"""Can a vision model name what the pictures show? Needs torch and transformers.

SigLIP chooses, zero-shot, among the names of all floor and wall types, and of the four rooms.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image, ImageOps
from transformers import AutoModel, AutoProcessor

from roomspace.core.seeding import Seed
from roomspace.output.schemas.scenes import STORED_VIEWS as VIEWS
from roomspace.render.picture import Picture
from roomspace.render.renderers import render
from roomspace.render.settings import RenderSettings
from roomspace.scenes.catalogue import ROOM_TYPES
from roomspace.scenes.names import noun, with_article
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.scenes.scene import Scene
from roomspace.tasks.pictures.visibility import MIN_PIXELS

MODEL = "google/siglip-base-patch16-224"
MARGIN = 0.1
POOL = 2000  # Rooms to look through for the rare types.
ONLY_IN_HOUSES = {"BaseballBat", "BasketBall", "Boots"}  # Offered as answers, never right.


class Sample(NamedTuple):
    view: str
    name: str
    image: Image.Image


Guesses = dict[str, dict[str, list[str]]]  # By view and true name.


class Siglip:
    def __init__(self) -> None:
        self._model = AutoModel.from_pretrained(MODEL).eval()
        self._processor = AutoProcessor.from_pretrained(MODEL)

    @torch.inference_mode()
    def guesses(self, samples: Iterable[Sample], names: Sequence[str]) -> Guesses:
        prompts = [f"a photo of {with_article(name)}." for name in names]
        tokens = self._processor(text=prompts, padding="max_length", return_tensors="pt")
        texts = torch.nn.functional.normalize(self._model.text_model(**tokens).pooler_output)
        guesses: Guesses = {view: defaultdict(list) for view in VIEWS}
        for view, name, image in samples:
            pixels = self._processor(images=image, return_tensors="pt")
            likeness = texts @ self._model.vision_model(**pixels).pooler_output[0]
            guesses[view][name].append(names[int(likeness.argmax())])
        return guesses


def pictures_of(scene: Scene, seed: int) -> dict[str, Picture]:
    return render(scene, Seed(seed, index=scene.scene_id).generator("render"), RenderSettings())


def crop(picture: Picture, object_id: int) -> Image.Image | None:
    """The box around the object's pixels and a margin, padded to a square with grey."""
    rows, columns = np.nonzero(picture.mask == object_id)
    if len(rows) < MIN_PIXELS:
        return None
    spans = []
    for pixels in (rows, columns):
        margin = round(MARGIN * np.ptp(pixels))
        spans.append(slice(max(0, pixels.min() - margin), pixels.max() + margin + 1))
    return ImageOps.pad(Image.fromarray(picture.colour[tuple(spans)]), (224, 224), color="grey")


def object_samples(
    scenes: Sequence[Scene], seed: int, wanted: Counter[tuple[str, str]]
) -> Iterator[Sample]:
    """The first visible objects of each type, one to a picture, however small or hidden."""
    for scene in scenes:
        things = {noun(thing.category): thing for thing in scene.furniture}
        needs = [(view, name) for view in VIEWS for name in things if wanted[view, name] > 0]
        pictures = pictures_of(scene, seed) if needs else {}
        for view, name in needs:
            if image := crop(pictures[view], things[name].id):
                wanted[view, name] -= 1
                yield Sample(view, name, image)


def room_samples(scenes: Sequence[Scene], seed: int) -> Iterator[Sample]:
    for scene in scenes:
        for view, picture in pictures_of(scene, seed).items():
            yield Sample(view, scene.room_type.replace("_", " "), Image.fromarray(picture.colour))


def accuracies(guesses: dict[str, list[str]]) -> dict[str, float]:
    return {name: answers.count(name) / len(answers) for name, answers in guesses.items()}


def report(objects: Guesses, rooms: Guesses) -> None:
    print("| View | Objects, mean over types | Types | Crops | Room type | Rooms |")
    print("|---|---:|---:|---:|---:|---:|")
    for view in reversed(VIEWS):
        things, places = objects[view], rooms[view]
        print(
            f"| {view} | {fmean(accuracies(things).values()):.1%} | {len(things)} "
            f"| {sum(map(len, things.values()))} | {fmean(accuracies(places).values()):.1%} "
            f"| {sum(map(len, places.values()))} |"
        )
    for view in reversed(VIEWS):
        print(f"\n| Worst types, {view} | Right | Most often taken for |\n|---|---:|---|")
        scores = accuracies(objects[view])
        for name in sorted(scores, key=lambda name: (scores[name], name))[:10]:
            mistakes = Counter(guess for guess in objects[view][name] if guess != name)
            print(
                f"| {name} | {scores[name]:.0%} | {max(mistakes, key=mistakes.get, default='')} |"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one crop a type, and four rooms")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    seed, (crops, rooms) = options.seed, (1, 4) if options.quick else (12, 80)

    scenes = [sample_room(i, Seed(seed, index=i).generator("sample")) for i in range(POOL)]
    placed = {thing.category for scene in scenes for thing in scene.furniture}
    wanted = Counter({(view, noun(category)): crops for view in VIEWS for category in placed})
    siglip = Siglip()
    names = sorted(map(noun, placed | ONLY_IN_HOUSES))
    room_names = [room.replace("_", " ") for room in ROOM_TYPES]
    report(
        siglip.guesses(object_samples(scenes, seed, wanted), names),
        siglip.guesses(room_samples(scenes[:rooms], seed), room_names),
    )


if __name__ == "__main__":
    main()
