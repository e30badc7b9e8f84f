# Plays the examples from recorded input, and checks how each ends and what it shows.

include examples/examples.mk

.PHONY: check-examples

check: check-examples

# SPECS narrows it, as in `make check-examples SPECS=tests/examples/flappy_spec.lua`.
check-examples: all $(PROBE)
	@BUILD=$(abspath $(BUILD)) $(BUILD)/ej2d --headless --size 320x240 tests/lua/run.lua $(or $(SPECS),tests/examples)
