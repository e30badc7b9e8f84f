local art = require "support.art"
local child = require "support.child"
local new_desktop = require "support.desktop"
local package_files = require "support.package_files"
local scratch = require "support.scratch"

local quote = scratch.quote
local ROOT = child.output(child.shell "pwd"):match "[^\n]*"
local BUILD = os.getenv "BUILD"
local MAKE = "make -s -j$(nproc) CFLAGS=-O0"

-- Nothing of the make that runs the tests may reach the ones that they run.
local function run(folder, command)
	return child.output(child.shell(("unset MAKEFLAGS MFLAGS MAKELEVEL BUILD DISPLAY; cd %s && %s"):format(
		quote(folder), command)))
end

local function files_in(folder)
	return run(folder, "find . ! -type d | LC_ALL=C sort")
end

local function make_archive(folder)
	local build = scratch.folder()
	return run(folder, "make -s dist BUILD=" .. build):match "[^\n]*"
end

local function unpack_sources()
	local folder = scratch.folder()
	run(folder, "tar xf " .. make_archive(ROOT))
	return folder .. "/" .. run(folder, "ls"):match "^ejoy2d%-[%d.]+"
end

local function clone_sources()
	local origin, clone = unpack_sources(), scratch.path()
	run(origin, "git init -q && git add -A && git -c user.name=test -c user.email=test@example.org commit -qm All")
	run(origin, ("git clone -q file://%s %s"):format(origin, clone))
	return clone
end

local SCRIPT = [[
	local ej = require "ejoy2d"
	require("ejoy2d.simplepackage").path "?"
	local square = ej.sprite("art", "square")
	ej.screenshot(function(rgba)
		print(rgba:byte(1, 3))
		ej.quit()
	end)
	ej.start { drawframe = function() square:draw() end }
]]

describe("outside the checkout,", function()
	local desktop

	setup(function()
		desktop = new_desktop()
	end)

	teardown(function()
		desktop:stop()
	end)

	-- Packs with the installed ejpack, and plays with the installed ej2d and with the stock interpreter.
	local function check_programs(environment)
		local game = scratch.folder { ["main.lua"] = SCRIPT, ["loose/square.png"] = package_files.png(4, 4, 0x204060ff) }
		run(game, environment .. "; ejpack atlas loose -o out.lua --pivot 0,0 && ejpack build out.lua -o art.ejp")
		assert.equal("32\t64\t96\n", run(game, environment .. "; ej2d --headless --size 8x8 main.lua"))
		assert.equal("32\t64\t96\n", run(game, ("%s; %s lua5.3 main.lua"):format(environment, desktop.display)))
		return game
	end

	local function build_embed(prefix, flags)
		local program = scratch.path()
		run(ROOT, ("export PKG_CONFIG_PATH=%s/lib/pkgconfig; cc -Wall -Wextra -Werror examples/embed/embed.c -o %s %s " ..
			"$(pkg-config --cflags --libs glfw3 glesv2)"):format(prefix, program, flags))
		return program
	end

	-- The sprite is red, and covers 240, 160 to 300, 220. It lies before the mountain and behind the hill.
	local function check_embed(program, package, environment)
		local running = child.start(("exec env %s %s %s %s square"):format(desktop.display, environment, program, package))
		finally(running.stop)
		local window = child.await("the window", function()
			return desktop:tool("xdotool search --onlyvisible --name embed").out:match "%d+"
		end)
		local pixel = desktop:await_picture(window, "the sprite", function(at) return at(290, 170) == 0xff0000 end)
		assert.same({ 0x99ccff, 0x666699, 0x339933 }, { pixel(10, 10), pixel(240, 100), pixel(243, 217) })
		running.stop()
	end

	local function write_square()
		return package_files.write(package_files.square(0, "square", 60), { [".1.ppm"] = art.ppm(1, 1, "\xff\0\0") })
	end

	describe("the source archive", function()
		local sources, stage, prefix

		setup(function()
			sources, stage, prefix = unpack_sources(), scratch.path() .. " stage", scratch.path()
			run(sources, ("%s install PREFIX=%s DESTDIR=%s"):format(MAKE, prefix, quote(stage)))
			run(sources, ("test ! -e %s && cp -a %s %s"):format(prefix, quote(stage .. prefix), prefix))
		end)

		it("is the same each time", function()
			assert.is_true(scratch.read(make_archive(ROOT)) == scratch.read(make_archive(ROOT)))
		end)

		it("installs programs and modules that work", function()
			check_programs(("export PATH=%s/bin:$PATH LUA_PATH='%s/share/lua/5.3/?.lua;%s/share/lua/5.3/?/init.lua' " ..
				"LUA_CPATH='%s/lib/lua/5.3/?.so'"):format(prefix, prefix, prefix, prefix))
		end)

		it("installs a shared and a static library, which examples/embed links", function()
			local written = write_square()
			run(written.folder, ("%s/bin/ejpack build %s.lua -o a.ejp"):format(prefix, written.name))
			local package = written.folder .. "/a.ejp"
			check_embed(build_embed(prefix, "$(pkg-config --cflags --libs ejoy2d)"), package,
				"LD_LIBRARY_PATH=" .. prefix .. "/lib")
			check_embed(build_embed(prefix, "$(pkg-config --cflags --libs --static ejoy2d | sed 's/-lejoy2d/-l:libejoy2d.a/')"),
				package, "")
		end)

		it("installs the bindings, for an engine's own Lua state", function()
			local folder = scratch.folder { ["engine.c"] = [[
				#include <ejoy2d_lua.h>
				#include <lauxlib.h>
				#include <lualib.h>
				int main(void) {
					lua_State *L = luaL_newstate();
					luaL_openlibs(L);
					return !ej_lua_open(L, ej_context_new(NULL)) ||
						luaL_dostring(L, "print(require 'ejoy2d.matrix' { x = 2 }:export())");
				}]] }
			assert.equal("1024\t0\t0\t1024\t32\t0\n", run(folder, ("export PKG_CONFIG_PATH=%s/lib/pkgconfig; " ..
				"cc engine.c $(pkg-config --cflags --libs ejoy2d-lua) && LD_LIBRARY_PATH=%s/lib ./a.out"):format(prefix, prefix)))
		end)

		it("uninstalls all that it installed, and nothing else", function()
			scratch.write(stage .. prefix .. "/bin/other", "")
			run(sources, ("make -s uninstall PREFIX=%s DESTDIR=%s"):format(prefix, quote(stage)))
			assert.equal("./bin/other\n", files_in(stage .. prefix))
			assert.equal("", run(stage .. prefix, "find . -name 'ejoy2d*'"))
		end)
	end)

	describe("a clone", function()
		local sources

		setup(function()
			sources = clone_sources()
		end)

		it("builds a core that needs only the C library", function()
			local prefix, written = scratch.path(), write_square()
			run(sources, MAKE .. " install-core TEXT=no CODECS=no COMPRESSION=no LDFLAGS=-Wl,--no-undefined PREFIX=" .. prefix)
			assert.equal("libc.so.6\nlibm.so.6\n",
				run(prefix, "objdump -p lib/libejoy2d.so | awk '$1 == \"NEEDED\" && $2 !~ /^ld-/ { print $2 }' | sort"))
			local exported = "nm -D --defined-only %s/libejoy2d.so | cut -d' ' -f3"
			assert.equal(run(ROOT, exported:format(BUILD)), run(prefix, exported:format "lib"))

			local embed = build_embed(prefix, "$(pkg-config --cflags ejoy2d) " .. prefix .. "/lib/libejoy2d.a -lm")
			run(written.folder, ("%s/ejpack build --blob %s.lua -o %s.raw"):format(BUILD, written.name, written.name))
			check_embed(embed, written.stem .. ".raw", "")
			os.remove(written.stem .. ".1.ppm")
			assert.matches("%.1%.png: this build has no PNG", desktop:tool(("%s %s.raw square"):format(embed, written.stem)).err)
		end)

		it("installs with luarocks", function()
			local tree = scratch.path()
			local luarocks = "luarocks --lua-version 5.3 --tree " .. tree
			run(sources, ("MAKEFLAGS=-j$(nproc) %s make CFLAGS=-O0 >&2"):format(luarocks))
			check_programs(('eval "$(%s path)"'):format(luarocks))
		end)
	end)
end)
