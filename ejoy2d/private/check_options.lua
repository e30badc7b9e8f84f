---Makes a check that refuses any other key in a table of options, so that a misspelt one is not ignored.
---@param names string Separated by commas.
---@return fun(options: table)
return function(names)
	local known = {}
	for name in names:gmatch "[%w_]+" do
		known[name] = true
	end
	return function(options)
		for key in pairs(options) do
			if not known[key] then
				error(("%s is not an option; they are %s"):format(tostring(key), names), 0)
			end
		end
	end
end
