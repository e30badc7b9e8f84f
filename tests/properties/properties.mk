# Seeded random tests. PROPERTY_SEED is the first seed, and PROPERTY_RUNS the number of seeds for each test.

.PHONY: check-properties

check: check-properties

check-properties: all $(PROBE)
	@BUILD=$(abspath $(BUILD)) $(BUILD)/ej2d --headless --size 320x240 tests/lua/run.lua $(or $(SPECS),tests/properties)
