# Holds the public interface to its record, which may grow but not shrink.

.PHONY: check-interface record-interface

check-interface: all $(PROBE) $(BUILD)/lua_names
	@tests/interface/compare $(BUILD) tests/interface/recorded
	@$(run_specs) tests/interface

# Adds what is new. It refuses while anything recorded is missing.
record-interface: all $(BUILD)/lua_names
	@tests/interface/compare $(BUILD) tests/interface/recorded
	@tests/interface/describe $(BUILD) tests/interface/recorded

$(BUILD)/lua_names: $(wildcard ejoy2d/*.lua ejoy2d/*/*.lua tools/reference/*.lua)
	@mkdir -p $(@D)
	@$(call describe_lua,names) > $@
