"""The RCC-8 suite, which takes any possible relation where it asks for the preferred one."""

from roomspace.core.records import Row
from roomspace.evaluation.extensions.extension import Extension


def _chance(row: Row) -> float | None:
    is_any = row["question_type"] == "any-possible"
    return len(row["possible"]) / len(row["choices"]) if is_any else None


RCC8 = Extension(tables=("rcc8",), chance=_chance, has_partial_credit=True)
