std = "lua53"
max_line_length = 120
read_globals = { "OS" }

files["tests/lua"] = { std = "+busted" }
files["tests/samples"] = { std = "+busted" }
files["tests/bench/love"] = { std = "luajit", globals = { "love" } }
-- Its stubs name their arguments and have no bodies.
files["ejoy2d/meta"] = { unused_args = false }
-- Kept as they were when their results were recorded.
files["tests/conformance"] = { max_line_length = false }
files["tests/bench/scenes"] = { max_line_length = false }
