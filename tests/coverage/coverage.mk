# `make coverage` builds with gcov's counters, runs the tests of lib/ and lualib/, and reports their lines.

COVERED := BUILD=$(BUILD)/coverage CFLAGS='-O0 --coverage'
COVERED_CHECKS := check-unit check-gl check-properties check-lua check-conformance check-ejpack

.PHONY: coverage

# Under a test's limit on file size, gcov would add its complaints to the message that is checked.
coverage:
	@tools/setup test
	@$(MAKE) $(JOBS) $(COVERED) test-programs
	@find $(BUILD)/coverage -name '*.gcda' -delete
	@GCOV_ERROR_FILE=/dev/null $(MAKE) $(COVERED) $(COVERED_CHECKS)
	@tests/coverage/report $(BUILD)/coverage
