"""Learned matching: `profile` counts values, `fit` learns a model from a sample, and `score` applies it."""

from onefold.scoring.profile import Profile, profile
from onefold.scoring.score import compare_pairs, score_pairs
from onefold.scoring.table import MODEL_SCHEMA
from onefold.scoring.train import learn

__all__ = ["MODEL_SCHEMA", "Profile", "compare_pairs", "learn", "profile", "score_pairs"]
