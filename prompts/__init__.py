"""The prompt templates and the wording of tags, installed as `eval_ud.templates`."""
