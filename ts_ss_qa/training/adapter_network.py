"""The cross-encoder in torch, frozen, with a low-rank change to each of its matrices (LoRA: Hu et al., 2021)."""

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, gelu, layer_norm, linear

from ts_ss_qa.arrays import Arrays
from ts_ss_qa.training.layers import MASKED
from ts_ss_qa.training.loop import rounded
from ts_ss_qa.transformers.cross_encoder import HEADS, LAYERS, Role
from ts_ss_qa.transformers.graph import LAYER_NORM_EPSILON

RANK = 16
ATTENTION = ("attention.self.query", "attention.self.key", "attention.self.value")
CHANGED = (*ATTENTION, "attention.output.dense", "intermediate.dense", "output.dense")
LAYER_NAMES = [f"bert.encoder.layer.{number}" for number in range(LAYERS)]
ROLES = "bert.embeddings.token_type_embeddings.weight"
FIRST_SAY = 0.2  # the share of the published model's logit that it starts from
SLOW = 0.2  # Adam moves every weight at one pace, which is too fast for those that were trained before


class AdapterNetwork(nn.Module):
    def __init__(self, published: Arrays) -> None:
        super().__init__()
        self.frozen = {name: torch.tensor(values) for name, values in published.items()}
        self.frozen[ROLES] = self.frozen[ROLES][[min(role, Role.SENTENCE) for role in Role]]
        self.frozen["classifier.weight"] *= FIRST_SAY
        nudged = (ROLES, "classifier.weight", "classifier.bias")
        learned = {name: torch.zeros_like(self.frozen[name]) for name in nudged}
        # Which token decides, and where the phrase starts and ends. The last two serve only to teach it.
        learned["tokens.weight"] = torch.zeros(3, published[ROLES].shape[1])
        for name in (f"{layer}.{part}" for layer in LAYER_NAMES for part in CHANGED):
            outputs, inputs = published[f"{name}.weight"].shape
            learned[f"{name}.down"] = torch.randn(RANK, inputs) / inputs**0.5
            learned[f"{name}.up"] = torch.zeros(outputs, RANK)
        self.learned = {name: nn.Parameter(values) for name, values in learned.items()}
        self.registered = nn.ParameterList(self.learned.values())

    def adapter(self) -> Arrays:
        return {name: self.weights(name).detach().half().numpy() for name in self.learned}

    def weights(self, name: str) -> Tensor:
        if name in self.learned and name in self.frozen:
            return self.frozen[name] + SLOW * self.learned[name]
        return self.learned[name] if name in self.learned else self.frozen[name]

    def forward(self, ids: Tensor, roles: Tensor, real: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """From (passages, length) to (passages,) scores, and the log-probabilities of the phrase's two ends."""
        # Only attention needs the padding, so the rest works on the real tokens, end to end.
        cells = rounded(real.flatten().nonzero()[:, 0], 0, 128)  # (tokens,) into the padded layout
        places = (real.flatten().cumsum(0) - 1).view(real.shape)  # the other way
        lookups = {"word": ids.flatten()[cells], "token_type": roles.flatten()[cells], "position": cells % ids.shape[1]}
        rows = [
            embedding(at, self.weights(f"bert.embeddings.{kind}_embeddings.weight")) for kind, at in lookups.items()
        ]
        states = self.normalised("bert.embeddings", torch.stack(rows).sum(0))
        for name in LAYER_NAMES:
            padded = (embedding(places, self.dense(f"{name}.{part}", states)) for part in ATTENTION)
            query, key, value = (each.unflatten(2, (HEADS, -1)).transpose(1, 2) for each in padded)
            # Written out, since torch's fused attention takes several times as long to go backwards on a CPU.
            attention = ((query * key.shape[-1] ** -0.5) @ key.mT + MASKED * ~real[:, None, None]).softmax(3)
            attended = embedding(cells, (attention @ value).transpose(1, 2).reshape(real.numel(), -1))
            attended = self.dense(f"{name}.attention.output.dense", attended)
            mixed = self.normalised(f"{name}.attention.output", states + attended)
            widened = gelu(self.dense(f"{name}.intermediate.dense", mixed))
            states = self.normalised(f"{name}.output", mixed + self.dense(f"{name}.output.dense", widened))
        whole = self.dense("classifier", torch.tanh(self.dense("bert.pooler.dense", states[places[:, 0]])))[:, 0]
        logits = linear(states, self.weights("tokens.weight")).float()[places]
        deciding, starts, ends = (logits + MASKED * (roles != Role.SENTENCE)[:, :, None]).unbind(2)
        return whole + deciding.logsumexp(1), starts.log_softmax(1), ends.log_softmax(1)

    def dense(self, name: str, states: Tensor) -> Tensor:
        result = linear(states, self.weights(f"{name}.weight"), self.weights(f"{name}.bias"))
        if f"{name}.up" not in self.learned:
            return result
        return torch.addmm(result, linear(states, self.learned[f"{name}.down"]), self.learned[f"{name}.up"].T)

    def normalised(self, name: str, states: Tensor) -> Tensor:
        gain, shift = (self.frozen[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return layer_norm(states, gain.shape, gain, shift, LAYER_NORM_EPSILON)
