"""Review sentences with their human labels, and what DistilBERT answered to each."""

import json
import re
from functools import cache
from typing import NamedTuple

import numpy as np

from ...arrays import Array, Labels
from ...paths import LESSON

FILE = LESSON / "data" / "reviews.json"
SEEDS = range(5)
TEST, TRAIN = 600, 2000  # the other sentences are for validation

# Our own sentences, which the page shows. After changing them, run `python3 build.py models --remake`.
PROBES = (
    "The food was good.",
    "The food was not good.",
    "The food was bad.",
    "The food was not bad at all.",
    "I have never had a better phone.",
    "I expected a terrible film, but it was great.",
    "I expected a great film, but it was terrible.",
)
NEGATIONS = {"not", "n't", "no", "never", "cannot", "nothing", "neither", "nor", "without"}


def words_of(sentence: str) -> list[str]:
    """In lower case, with "wasn't" as "was" and "n't"."""
    return re.findall(r"\w+(?=n't)|n't|\w+(?:'\w+)?", sentence.replace("İ", "I").lower().replace("’", "'"))


class Reviews(NamedTuple):
    """Some sentences for each seed."""

    labels: Labels  # (seeds, sentences): 1 is positive
    scores: Array  # (seeds, sentences): the teacher's positive logit less its negative one
    negated: Labels  # (seeds, sentences): 1 where a word of NEGATIONS occurs
    words: Labels  # (3, all their words): each word's seed, sentence, and rank in that seed's vocabulary

    def first(self, count: int) -> Reviews:
        words = self.words[:, self.words[1] < count]
        return Reviews(self.labels[:, :count], self.scores[:, :count], self.negated[:, :count], words)


class Recording(NamedTuple):
    parameters: int  # the teacher's
    probes: dict[str, float]  # the teacher's score for each
    ranks: dict[str, int]  # the first seed's vocabulary
    train: Reviews
    validation: Reviews
    test: Reviews  # the same sentences for every seed


@cache
def recording() -> Recording:
    """A seed's vocabulary ranks words by how often they occur in its training sentences."""
    found = json.loads(FILE.read_bytes())
    # Sentences with the same words count once, so that none is both trained and tested on.
    reviews = {tuple(words_of(review["text"])): review for review in found["reviews"]}
    labels, scores = (np.array([review[key] for review in reviews.values()]) for key in ("label", "score"))
    negated = np.array([not NEGATIONS.isdisjoint(words) for words in reviews], dtype=np.intp)
    numbers: dict[str, int] = {}
    said = np.array([numbers.setdefault(word, len(numbers)) for words in reviews for word in words])
    said_in = np.repeat(np.arange(len(reviews)), [len(words) for words in reviews])

    test, rest = np.split(np.random.default_rng(0).permutation(len(reviews)), [TEST])
    orders = np.array([[*test, *np.random.default_rng([1, seed]).permutation(rest)] for seed in SEEDS])
    places = orders.argsort(axis=1)[:, said_in]  # (seeds, all words): where the word's sentence stands
    trained_on = (places >= TEST) & (places < TEST + TRAIN)
    counts = np.array([np.bincount(said[mask], minlength=len(numbers)) for mask in trained_on])
    ranks = np.argsort(-counts, axis=1, kind="stable").argsort(axis=1)

    def part(start: int, end: int) -> Reviews:
        rows, (seeds, at) = orders[:, start:end], np.nonzero((places >= start) & (places < end))
        words = np.array([seeds, places[seeds, at] - start, ranks[seeds, said[at]]])
        return Reviews(labels[rows], scores[rows], negated[rows], words)

    (parameters,) = found["models"].values()
    return Recording(
        parameters,
        {probe["text"]: probe["score"] for probe in found["probes"]},
        dict(zip(numbers, ranks[0].tolist(), strict=True)),
        part(TEST, TEST + TRAIN),
        part(TEST + TRAIN, len(reviews)),
        part(0, TEST),
    )
