# `make test-windows` runs the programs of `make windows` under Wine, and lints the files that only they have.

WINDOWS_ROUNDING_HOST := $(WINDOWS)/tests/ej2d-half-positions.exe

.PHONY: test-windows lint-windows

test-windows:
	@tools/setup wine
	@$(MAKE) $(JOBS) WINDOWS_CFLAGS='$(WINDOWS_CFLAGS) -Werror' all windows-programs $(WINDOWS_ROUNDING_HOST) lint-windows
	@tests/windows/run $(BUILD)

lint-windows: $(WINDOWS_SOURCES:%=windows-tidy/%)

windows-tidy/%: % | $(WINDOWS_PREFIX)/done
	@$(WINDOWS_CC) $(WINDOWS_FLAGS) -Werror -fsyntax-only $<
	@report=$$(clang-tidy --quiet $< -- --target=$(WINDOWS_TRIPLET) $(WINDOWS_FLAGS) 2>&1) || { echo "$$report"; exit 1; }

$(WINDOWS_ROUNDING_HOST): $(call windows_objects,tests/conformance/half_positions.c) $(WINDOWS_EJ2D_PARTS) \
		$(WINDOWS_PREFIX)/done
	@mkdir -p $(@D)
	@$(link_windows) -Wl,--wrap=ej_gl_attach
