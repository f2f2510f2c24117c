"""Drop a model's thinking, and its chat template's own tokens, from a reply."""

import re

# Each pattern follows a "<", "[" or "◁".
_WORD = r"(?:think(?:ing)?|thoughts?|reasoning|scratchpad)"
_TAG = rf"(?:\w{{1,12}}[:|])?{_WORD}(?:[:_]\w{{1,20}})?[>▷]"
_OPENERS = (
    rf"(?<!\[){_TAG}",  # Qwen, DeepSeek, GLM, Kimi, Seed, MiniMax, Hunyuan, K2, EXAONE
    r"think\]",  # Mistral
    r"unused16\]",  # Pangu
    r"\|channel>",  # Gemma
    r"\|channel\|>(?:analysis|commentary)",  # gpt-oss
    rf"\|(?:plamo:)?(?:begin|start)_(?:of_)?{_WORD}(?::plamo)?\|>",  # Cohere, PLaMo, OpenThinker
    r"\|(?:inner_prefix|content_thinking|open\|>think<\|sep)\|>",  # Apertus, Inkling, Kimi K3
    r"\|message\|>(?<=to=self<\|message\|>)",  # Muse
)
_CLOSERS = (
    rf"/{_TAG}",
    rf"/{_WORD}\]",
    r"unused17\]",
    r"channel\|>",
    r"\|channel\|>final(?: ?<\|constrain\|>\w{1,12})?",
    rf"\|(?:plamo:)?end_(?:of_)?{_WORD}(?::plamo)?\|>",
    r"\|(?:inner_suffix|content_text|close\|>think<\|sep)\|>",
    r"\|message\|>(?<=to=user<\|message\|>)",
    r"begin final response\]",  # Apriel
)
_TOKENS = (
    r"\|(?:open|close)\|>\w{1,12}",
    r"[|｜](?!(?:begin|end)_of_box)[\w▁:]{1,40}[|｜]>",
    r"(?:turn\||end_of_turn|eos|seed:eos|/?response)>",
    r"end final response\]",
)
_EDGE = re.compile(
    rf"[<\[◁](?i:(?P<opens>{'|'.join(_OPENERS)})|(?P<closes>{'|'.join(_CLOSERS)})"
    rf"|{'|'.join(_TOKENS)})"
)
# Granite's phrases, and gpt-oss's channels where a server has taken out the special tokens.
_PLAIN_OPENER = re.compile(r"\s*(?:assistant)?analysis(?=[A-Z])")
_GRANITE = re.compile(r"(?s)\s*Here(?: is|'s) my thought process:.*?Here(?: is|'s) my response:")


def without_thinking(reply: str) -> str:
    """A block left open runs to the end; one that is only closed began at the start."""
    if granite := _GRANITE.match(reply):
        reply = reply[granite.end() :]
    reply = reply.replace("assistantfinal", "</think>")
    kept: list[str] = []
    position, thinking, has_thought = 0, bool(_PLAIN_OPENER.match(reply)), False
    has_tags = "<" in reply or "[" in reply or "◁" in reply  # Much faster than the pattern.
    for edge in _EDGE.finditer(reply) if has_tags else ():
        if not thinking:
            kept.append(reply[position : edge.start()])
        position = edge.end()
        if edge["closes"]:
            is_stray = has_thought and not reply[position : position + 100].strip()
            if not thinking and not is_stray:
                kept.clear()
            thinking, has_thought = False, True
        elif edge["opens"]:
            thinking = True
    if not thinking:
        kept.append(reply[position:])
    return "\n".join(filter(None, kept))
