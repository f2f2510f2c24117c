"""Reinforcement learning on fresh questions, with TRL's `GRPOTrainer`.

    python examples/train_grpo.py text
    python examples/train_grpo.py pictures

The sizes are small enough for a laptop. `docs/training.md` says what to raise.
"""

import sys

import torch
from transformers import AutoProcessor
from trl import GRPOConfig, GRPOTrainer

from roomspace.api import stream
from roomspace.api.training import trl_dataset, trl_reward

if sys.argv[1:] == ["pictures"]:
    model = "HuggingFaceTB/SmolVLM-256M-Instruct"
    small = {"max_image_size": {"longest_edge": 256}, "image_seq_len": 16}  # Half its usual side.
    processor = AutoProcessor.from_pretrained(
        model, do_image_splitting=False, padding_side="left", **small
    )
    questions = stream(tasks="visual", image_size=256, split="train", per_room=1)
else:
    model, processor = "HuggingFaceTB/SmolLM2-135M-Instruct", None
    questions = stream(tasks="text", kinds="o2", n=3, split="train", per_room=1)

settings = GRPOConfig(
    output_dir="out/grpo",
    max_steps=2,  # A stream has no end.
    per_device_train_batch_size=2,
    num_generations=2,
    max_completion_length=16,
    shuffle_dataset=False,  # Each question is of a new room already.
    use_cpu=not torch.cuda.is_available(),
    bf16=torch.cuda.is_available(),
    logging_steps=1,
    report_to="none",
)
GRPOTrainer(
    model,
    reward_funcs=trl_reward,
    args=settings,
    train_dataset=trl_dataset(questions),
    processing_class=processor,
).train()
