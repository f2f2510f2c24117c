import pytest

from roomspace.tasks.answers.choices import read_choices

YES_NO = ["Yes", "No"]
THOUGHT = "Maybe the answer is no.\nAnswer: No\nLet me check the desk."
# What each maker's chat template puts before the thinking, after it, and after the answer.
TEMPLATES = {
    "qwen": ("<think>\n", "\n</think>\n\n", "<|im_end|>"),
    "deepseek": ("<think>", "</think>", "<｜end▁of▁sentence｜>"),
    "gemma": ("<|channel>thought\n", "<channel|>", "<turn|>"),
    "minimax": ("<mm:think>", "</mm:think>", ""),
    "seed": ("<seed:think>", "</seed:think>", "<seed:eos>"),
    "hunyuan": ("<think:opensource>", "</think:opensource>", ""),
    "k2": ("<ifm|think_fast>\n", "</ifm|think_fast>", ""),
    "exaone": ("<thought>\n", "\n</thought>\n", ""),
    "mistral": ("[THINK]", "[/THINK]", "</s>"),
    "pangu": ("[unused16]", "[unused17]", ""),
    "kimi-vl": ("◁think▷", "◁/think▷", ""),
    "kimi-k3": (
        "<|open|>think<|sep|>",
        "<|close|>think<|sep|><|open|>response<|sep|>",
        "<|close|>response<|sep|><|close|>message<|sep|><|end_of_msg|>",
    ),
    "cohere": ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>", "<|END_RESPONSE|>"),
    "apertus": ("<|inner_prefix|>", "<|inner_suffix|>", "<|assistant_end|>"),
    "plamo": ("<|plamo:begin_think:plamo|>", "<|plamo:end_think:plamo|>", "<|plamo:tag|>"),
    "inkling": (
        "<|message_model|><|content_thinking|>",
        "<|end_message|><|message_model|><|content_text|>",
        "<|end_message|>",
    ),
    "muse": (" to=self<|message|>", "<|eom|><|start|>assistant to=user<|message|>", "<|eot|>"),
    "gpt-oss": (
        "<|channel|>analysis<|message|>",
        "<|end|><|start|>assistant<|channel|>final<|message|>",
        "<|return|>",
    ),
    "gpt-oss without tokens": ("analysis", "assistantfinal", ""),
}


@pytest.mark.parametrize("maker", TEMPLATES)
def test_thinking_is_not_the_reply(maker):
    opener, closer, end = TEMPLATES[maker]
    assert read_choices(f"{opener}{THOUGHT}{closer}Yes{end}", YES_NO) == ("Yes",)
    assert read_choices(f"{THOUGHT}{closer}Yes{end}", YES_NO) == ("Yes",)
    assert read_choices(f"{opener}{THOUGHT}", YES_NO) is None
    assert read_choices(f"{opener}{THOUGHT}{closer}", YES_NO) is None


@pytest.mark.parametrize(
    "reply",
    [
        f"Here is my thought process: {THOUGHT} Here is my response: Yes",
        f"{THOUGHT}\n[BEGIN FINAL RESPONSE]\nYes\n[END FINAL RESPONSE]",
        f"<think>{THOUGHT}</think><response>Yes</response>",
        "Here is my thought process: it fits.\nAnswer: Yes",
        "[Reasoning]\nIt fits.\n[Answer]\nYes",
        "<think>Fine.</think>Answer: Yes</think>",
        "<think>Fine.</think>Answer: No</think>Yes",
        "<s> Answer: Yes</s>",
    ],
)
def test_other_ways_to_set_thinking_apart(reply):
    assert read_choices(reply, YES_NO) == ("Yes",)
