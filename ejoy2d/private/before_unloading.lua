-- Lua keeps the C libraries that it has loaded in a table of its registry, whose finaliser unloads them. That table
-- is older than any object of a script's, and so the last to be finalised.

---@param key any
---@param value any
---@return boolean
local function is_table_of_libraries(key, value)
	local metatable = type(value) == "table" and getmetatable(value)
	return (key == "_CLIBS" or type(key) == "userdata") and type(metatable) == "table"
		and type(rawget(metatable, "__gc")) == "function" and type(rawget(value, 1)) == "userdata"
end

---Has a function called as Lua closes: after every other finaliser, but while C libraries are still loaded.
---@param registry table
---@param last_words fun()
---@return boolean arranged False if no library was loaded.
return function(registry, last_words)
	for key, value in pairs(registry) do
		if is_table_of_libraries(key, value) then
			local metatable = getmetatable(value)
			local unload = metatable.__gc
			metatable.__gc = function(libraries)
				last_words()
				unload(libraries)
			end
			return true
		end
	end
	return false
end
