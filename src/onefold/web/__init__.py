"""The report and the stewards' app. So that a page stays small, it shows aggregates and limited lists."""
