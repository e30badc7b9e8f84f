# Runs the code in the manual, and follows its links.

.PHONY: check-docs

check-docs: all $(PROBE)
	@$(run_specs) tests/docs
