"""Teach derivations, or for pictures the answers alone, with TRL's `SFTTrainer`.

    python examples/train_sft.py text
    python examples/train_sft.py pictures

The sizes are small enough for a laptop. `docs/training.md` says what to raise.
"""

import sys

import torch
from transformers import AutoProcessor
from trl import SFTConfig, SFTTrainer

from roomspace.api import stream
from roomspace.api.training import trl_dataset

if sys.argv[1:] == ["pictures"]:
    model = "HuggingFaceTB/SmolVLM-256M-Instruct"
    small = {"max_image_size": {"longest_edge": 256}, "image_seq_len": 16}  # Half its usual side.
    processor = AutoProcessor.from_pretrained(model, do_image_splitting=False, **small)
    questions = stream(tasks="multiview", level=1, split="train", per_room=1)
else:
    model, processor = "HuggingFaceTB/SmolLM2-135M-Instruct", None
    questions = stream(tasks="text", kinds="o2", n=3, reasoning=True, split="train", per_room=1)

settings = SFTConfig(
    output_dir="out/sft",
    max_steps=2,  # A stream has no end.
    per_device_train_batch_size=1,
    max_length=None,  # Cutting a sequence would lose its answer, or part of a picture.
    use_cpu=not torch.cuda.is_available(),
    bf16=torch.cuda.is_available(),
    logging_steps=1,
    report_to="none",
)
SFTTrainer(
    model,
    args=settings,
    train_dataset=trl_dataset(questions, supervised=True),
    processing_class=processor,
).train()
