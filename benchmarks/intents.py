"""What normalising is worth to a keyword bot: python benchmarks/intents.py [--show]

The messages and their intents in messages/intents.test.tsv are model-written and model-labelled.
"""

import re
import sys
from pathlib import Path

from hybridnorm import Normalizer

MESSAGES = Path(__file__).parent / "messages" / "intents.test.tsv"

# As a bot's author writes them: standard spellings, and the first intent that matches wins.
KEYWORDS = {
    "refund": "refund|money back|charged twice|reimburse",
    "cancel": "cancel|don't want|do not want|unsubscribe",
    "reschedule": "reschedule|postpone|appointment|another day",
    "login": "password|log in|login|sign in|locked out",
    "address": "address|moved|somewhere else",
    "track": "where is|where's|tracking|track|hasn't arrived|not received|delivery|package",
    "price": "how much|price|cost|discount",
    "hours": "what time|opening hours|are you open|when do you",
    "agent": "someone|somebody|person|human|manager|talk to|speak to",
    "thanks": "thanks|thank you|appreciate",
}


def intent(text: str) -> str:
    hits = (name for name, words in KEYWORDS.items() if re.search(rf"\b({words})\b", text.lower()))
    return next(hits, "none")


def main() -> None:
    rows = [line.split("\t") for line in MESSAGES.read_text(encoding="utf-8").splitlines()]
    normalizer = Normalizer()
    outcomes = []
    for wanted, text in rows:
        normal = normalizer.normalize(text)
        outcomes.append((intent(text) == wanted, intent(normal) == wanted))
        if "--show" in sys.argv and not outcomes[-1][1]:
            print(f"{wanted}, not {intent(normal)}: {text} -> {normal}")
    for name, hits in zip(("as typed", "normalised"), zip(*outcomes, strict=True), strict=True):
        print(f"{name}: {sum(hits)} of {len(hits)} right ({sum(hits) / len(hits):.0%})")
    print(f"gained {outcomes.count((False, True))}, lost {outcomes.count((True, False))}")


if __name__ == "__main__":
    main()
