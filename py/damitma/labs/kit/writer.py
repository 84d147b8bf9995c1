"""A language model: a network that gives the next token a probability, given the tokens so far.

Its input is the last token, one-hot, and beside that a count of every token so far. Text is held as
token numbers in the shape (seeds, sentences, positions), and each position is one sample.
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Array, Labels
from ...nn import Divergence, Network, SoftTargets, cross_entropy, one_hot, softmax
from .tokens import END, PADDING, Vocabulary


def contexts(text: Labels, tokens: int) -> Array:
    """The input from which each position's token is to be predicted: (seeds, samples, 2 · tokens)."""
    previous = np.zeros((*text.shape, tokens))
    previous[..., 1:, :] = one_hot(text[..., :-1], tokens)
    return np.concatenate([previous, previous.cumsum(axis=-2)], axis=-1).reshape(len(text), -1, 2 * tokens)


def next_tokens(text: Labels, tokens: int) -> Array:
    """The hard labels: at each position, the token that stands there."""
    return one_hot(text.reshape(len(text), -1), tokens)


def unpadded(targets: Array, text: Labels, T: int = 1, loss: type[Divergence] = SoftTargets) -> Divergence:
    """The mean loss over the real positions. Padding has the weight 0."""
    real = text.reshape(len(text), -1) != PADDING
    return loss(targets, T, weight=real / real.mean(axis=-1, keepdims=True))


class Writer(NamedTuple):
    network: Network  # a stack
    vocabulary: Vocabulary

    @staticmethod
    def untrained(vocabulary: Vocabulary, hidden: int, seeds: range) -> Writer:
        sizes = (2 * len(vocabulary.tokens), hidden, len(vocabulary.tokens))
        return Writer(Network.stack([Network.random(sizes, seed) for seed in seeds]), vocabulary)

    def logits(self, text: Labels) -> Array:
        return self.network.logits(contexts(text, len(self.vocabulary.tokens)))

    def loss(self, text: Labels) -> Array:
        """−ln P(sentence), averaged. A loss for each token would not compare across vocabularies."""
        surprise = cross_entropy(self.logits(text), next_tokens(text, len(self.vocabulary.tokens)))
        return (surprise * (text.reshape(len(text), -1) != PADDING)).sum(axis=-1) / text.shape[1]

    def after(self, prefix: str) -> Array:
        """Each seed's probabilities for the token that follows the prefix."""
        return softmax(self.logits(np.array([[[*self.vocabulary.cut(prefix), END]]], np.intp))[:, -1])

    def write(self, count: int, rng: np.random.Generator) -> list[list[str]]:
        return [[self.vocabulary.decode(row) for row in rows] for rows in self.draw(count, rng).tolist()]

    def draw(self, count: int, rng: np.random.Generator) -> Labels:
        """For each seed, a text drawn token by token from the model's own probabilities."""
        seeds, tokens = len(self.network.layers[0]), len(self.vocabulary.tokens)
        text = np.empty((seeds, count, self.vocabulary.longest), np.intp)
        context = np.zeros((seeds, count, 2 * tokens))
        for position in range(self.vocabulary.longest):
            so_far = softmax(self.network.logits(context)).cumsum(axis=-1)
            text[..., position] = (so_far[..., :-1] < rng.random((seeds, count, 1))).sum(axis=-1)
            context[..., :tokens] = one_hot(text[..., position], tokens)
            context[..., tokens:] += context[..., :tokens]
        text[..., 1:][(text[..., :-1] == END).cumsum(axis=-1) > 0] = PADDING
        return text
