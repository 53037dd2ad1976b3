"""The neural proof-net linker of Bhargava and Penn (2021).

Only `training`, `model`, `network`, `batches` and `losses` need PyTorch, so this module imports
none of them.
"""
