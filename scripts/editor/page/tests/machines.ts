// Machines for the canvas's test and its benchmark.

/** Lua that saves "Big": states with no positions, joined in a ring, in pairs and by shortcuts. */
export const bigMachine = (size: number): string => `
  local moves = { "Kick", "Wait", "Cover Goal", "Go To Center" }
  local big = { name = "Big", states = {}, transitions = {} }
  local function join(from, to, when)
    table.insert(big.transitions, { "Phase " .. from, "Phase " .. (to - 1) % ${size} + 1, when = when })
  end
  for i = 1, ${size} do
    big.states[i] = { "Phase " .. i, action = moves[i % 4 + 1] }
    join(i, i + 1, "elapsed() > " .. 100 * i)
    if i % 4 == 0 then join(i, i - 1, "not canKick") end
    if i % 3 == 0 then join(i, i + 7, "canKick and getMyScore > " .. i) end
    if i % 13 == 0 then join(i, i, "canKick") end
  end
  assert(repo:save(boceto.machine(big)))`;
