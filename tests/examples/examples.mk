# Plays the examples from recorded input, and checks how each ends and what it shows.

TAPPED_ENGINE := $(BUILD)/tests/engine-with-tap
tests_FLAGS += $(call includes,$(ENGINE_PACKAGES))

.PHONY: check-examples

test-programs: $(BUILD)/engine $(TAPPED_ENGINE)
check: check-examples

# SPECS narrows it, as in `make check-examples SPECS=tests/examples/flappy_spec.lua`.
check-examples: all $(PROBE) $(BUILD)/engine $(TAPPED_ENGINE)
	@$(run_specs) $(or $(SPECS),tests/examples)

$(TAPPED_ENGINE): $(call objects,$(addprefix tests/examples/,audio_tap.c fingers.c leaks.c)) $(ENGINE_PARTS)
	@mkdir -p $(@D)
	@$(link_engine) -Wl,--wrap=Mix_OpenAudioDevice,--wrap=SDL_ShowWindow
