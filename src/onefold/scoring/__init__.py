"""Learned matching: `profile` counts values, `learn` fits a model to a sample, and a `Population` is scored by it."""

from onefold.scoring.population import Population, Whole
from onefold.scoring.profile import Profile, profile
from onefold.scoring.score import compare_pairs
from onefold.scoring.table import MODEL_SCHEMA, idle_in
from onefold.scoring.train import learn

__all__ = ["MODEL_SCHEMA", "Population", "Profile", "Whole", "compare_pairs", "idle_in", "learn", "profile"]
