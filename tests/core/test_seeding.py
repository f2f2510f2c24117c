from roomspace.core.seeding import Seed


def test_every_part_of_a_seed_counts():
    seeds = Seed(0, "test", 1), Seed(1, "test", 0), Seed(0, "train", 1), Seed(0, "test", 0)
    draws = {seed.generator(stage).random() for seed in seeds for stage in ("sample", "render")}
    assert len(draws) == 8
    assert Seed().generator("sample").random() in draws
