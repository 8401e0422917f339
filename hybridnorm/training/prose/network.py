"""The network that `prose/tagger.py` runs, and how it is fitted. Only this file needs torch."""

from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from tqdm import tqdm

from hybridnorm.model.folder import Arrays
from hybridnorm.prose.tagger import ENDINGS, GRADES, MARKS
from hybridnorm.training.prose.passages import UNKNOWN


class Network(nn.Module):
    def __init__(self, rows: int, settings: dict[str, Any]) -> None:
        super().__init__()
        widths, size = settings["embedding_widths"], settings["state_width"]
        self.words, self.endings, self.grades = map(
            nn.Embedding, (rows, ENDINGS, len(GRADES)), widths
        )
        for embedding in (self.words, self.endings, self.grades):
            nn.init.normal_(embedding.weight, std=0.1)
        self.lstm = nn.LSTM(sum(widths), size, num_layers=2, bidirectional=True)
        # A score for each mark, and one for a capital.
        self.output = nn.Linear(2 * size, len(MARKS) + 1)

    def loss(self, batch: torch.Tensor, settings: dict[str, Any]) -> torch.Tensor:
        words, endings, grades, marks, capitals = batch.unbind(-1)
        # Now and then a word is read as a rare one, so that none is relied on alone.
        words = words * (torch.rand(words.shape) > settings["word_dropout"])
        inputs = torch.cat([self.words(words), self.endings(endings), self.grades(grades)], -1)
        # Twice as fast, on a processor that has these short floats.
        with torch.autocast("cpu", torch.bfloat16, torch.cpu._is_avx512_bf16_supported()):
            states, _ = self.lstm(inputs)
        scores = self.output(states.float()).flatten(0, 1)
        has_case = capitals.flatten() != UNKNOWN
        mark_loss = functional.cross_entropy(scores[:, :-1], marks.flatten(), reduction="sum")
        case_loss = functional.binary_cross_entropy_with_logits(
            scores[has_case, -1], capitals.flatten()[has_case].float(), reduction="sum"
        )
        return (mark_loss + case_loss) / settings["batch_words"]

    def fit(self, batches: list[np.ndarray], rate: float, settings: dict[str, Any]) -> None:
        """The rate rises to `rate` over the first steps, and then falls to nothing."""
        adam = torch.optim.AdamW(self.parameters(), weight_decay=settings["decay"], fused=True)
        for step, batch in enumerate(tqdm(batches, "tagger", disable=None, leave=False)):
            done = (step + 0.5) / len(batches)
            adam.param_groups[0]["lr"] = rate * min(done / settings["warm_up"], 1 - done)
            adam.zero_grad()
            self.loss(torch.from_numpy(batch).long(), settings).backward()
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            adam.step()

    def stored(self, levels: dict[str, int]) -> Arrays:
        """Each row of weights as small whole numbers, which compress well, and its scale."""
        arrays = {}
        for name, tensor in self.state_dict().items():
            weights = tensor.numpy()
            scale = np.abs(weights).max(-1, keepdims=True) / levels[name.partition(".")[0]]
            arrays[name] = np.round(weights / scale).astype(np.int8)
            arrays[f"{name}.scale"] = scale.astype(np.float16)
        return arrays
