"""Leveret against XGBoost, PaddlePaddle, the Open Bandit Pipeline and BBTools."""
