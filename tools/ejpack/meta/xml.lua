---@meta ejpack.native.xml

local xml = {}

---Calls the handlers in the document's order. An error in one stops the parser, and is passed on.
---External entities are not read.
---@param text string
---@param encoding string? Overrides what the document declares.
---@param on_start fun(tag: string, attributes: table<string, string>, line: integer)
---@param on_text fun(piece: string)
---@param on_end fun(tag: string)
---@return string? problem
---@return integer line
function xml.parse(text, encoding, on_start, on_text, on_end) end

return xml
