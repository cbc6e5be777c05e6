std = "lua54"
max_line_length = false -- StyLua's business

files["spec"] = { std = "+busted" }
files["spec/live/games/love"] = { globals = { "love" } }
files["bindings/meta"] = { unused = false, unused_args = false } -- declarations, with no bodies
