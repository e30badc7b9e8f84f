rockspec_format = "3.0"
package = "ejoy2d"
version = "dev-1"

-- `luarocks make` builds the folder that this file lies in.
source = { url = "git+file://." }

description = {
	summary = "A fast, embeddable 2D sprite library",
	detailed = "Runs programs written for ejoy2d. Installs the modules, and the programs ej2d and ejpack.",
	license = "MIT",
}

dependencies = { "lua ~> 5.3" }

build = {
	type = "make",
	variables = { BUILD = "build/rock", CC = "$(CC)", CFLAGS = "$(CFLAGS)" },
	install_target = "install-scripting",
	install_variables = { BINDIR = "$(BINDIR)", LUA_LIBDIR = "$(LIBDIR)", LUA_SHAREDIR = "$(LUADIR)" },
}
