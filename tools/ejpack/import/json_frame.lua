-- One frame of a JSON sheet, in the form that TexturePacker began and Aseprite shares.

---@param record ejpack.Record
---@param key string A list of lists of numbers.
---@return number[]
local function flattened(record, key)
	local numbers = {}
	for _, group in ipairs(record:record(key):items()) do
		local more = group:numbers()
		table.move(more, 1, #more, #numbers + 1, numbers)
	end
	return numbers
end

---@param record ejpack.Record
---@param frame ejpack.Frame
---@return number[]?
local function slice_of(record, frame)
	if record:has "borders" then
		local insets = record:record "borders"
		return { insets:number "left", insets:number "top", insets:number "right", insets:number "bottom" }
	elseif record:has "scale9Borders" and record:boolean("scale9Enabled", true) then
		local x, y, width, height = record:record("scale9Borders"):rectangle()
		return { x, y, frame.source_width - x - width, frame.source_height - y - height }
	end
end

---@param record ejpack.Record
---@return ejpack.Frame frame, string name The name as the file has it.
return function(record)
	local name = type(record.key) == "string" and record.key or record:string("filename", tostring(record.key - 1))
	local x, y, width, height = record:record("frame"):rectangle()
	local trim, source = record:optional "spriteSourceSize", record:optional "sourceSize"
	local frame = {
		name = name, x = x, y = y, width = width, height = height,
		turned = record:boolean("rotated", false) and "clockwise" or nil,
		left = trim:number("x", 0), top = trim:number("y", 0),
		source_width = source:number("w", width), source_height = source:number("h", height),
	}
	local pivot = record:has "anchor" and record:record "anchor" or record:has "pivot" and record:record "pivot"
	frame.pivot = pivot and { pivot:number "x", pivot:number "y" } or nil
	frame.slice = slice_of(record, frame)
	frame.mesh = record:has "triangles" and {
		points = flattened(record, "vertices"),
		texels = flattened(record, "verticesUV"),
		triangles = flattened(record, "triangles"),
	} or nil
	return frame, name --[[@as string]]
end
