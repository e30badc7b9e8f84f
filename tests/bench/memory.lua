-- Prints the resident bytes that arg[1] untouched heroes of 17 nodes add, with the list that holds
-- them; or with arg[2], with a group that holds them.
local b = dofile "scenes/support.lua"
local sprite = require "ejoy2d.sprite"

local function resident()
	collectgarbage()
	for line in io.lines "/proc/self/status" do
		local kilobytes = line:match "^RssAnon:%s*(%d+)"
		if kilobytes then
			return kilobytes * 1024
		end
	end
end

local count, holder, before = tonumber(arg[1]), arg[2] and sprite.group() or {}, resident()
local add = arg[2] and holder.add or table.insert
for _ = 1, count do
	add(holder, b.new "hero")
end
print(("bytes %d"):format(resident() - before))
