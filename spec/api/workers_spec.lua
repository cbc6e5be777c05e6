require "boceto" -- puts its modules on the path
local confidence = require "boceto.host.confidence"
local failure = require "boceto.host.failure"
local support = require "spec.support"
local system = require "boceto.host.system"
local workers = require "boceto.host.workers"

local function collect(jobs, count, work)
  return failure.catch(function()
    local results = {}
    workers.each(jobs, count, work, function(result, _, position)
      results[position] = result
    end)
    return results
  end)
end

describe("workers", function()
  it("give exact results in the jobs' order, however many they are", function()
    local function work(job)
      return { job / 3, job, text = ("\0\r\n'"):rep(job * 9000), far = math.huge, no = false }
    end
    for _, count in ipairs { 1, 2, 9 } do
      assert.same({ work(1), work(2), work(3) }, collect({ 1, 2, 3 }, count, work))
    end
  end)

  it("report the first job that is refused, and end the rest", function()
    local folder = support.temp_folder()
    local function await(name)
      while not support.exists(folder .. name) do
        system.sleep(5)
      end
    end
    local jobs = {
      function()
        await "/second"
        await "/third"
        failure.stop("the first", "script")
      end,
      function()
        support.write(folder .. "/second", "")
        failure.stop("the second", "script")
      end,
      function()
        os.execute(("cd %s && echo $PPID >pid && mv pid third"):format(support.quote(folder)))
        system.sleep(600000)
        support.write(folder .. "/finished", "")
      end,
    }
    local failed = {
      collect(jobs, 3, function(job)
        job()
      end),
    }
    assert.same({ nil, "the first", "script" }, failed)
    assert.is_false(support.exists(folder .. "/finished"))
    assert.is_false(support.exists("/proc/" .. support.read(folder .. "/third"):match "%d+"))
  end)

  it("pass on an error, and tell of a worker that dies", function()
    assert.error_matches(function()
      collect({ "broken" }, 1, error)
    end, "broken")
    local _, message = collect({ 1 }, 1, function()
      os.execute "kill -9 $PPID"
    end)
    assert.matches("a worker process was ended", message)
  end)
end)

describe("intervals", function()
  it("agree with tables of Student's t", function()
    for n, t in pairs { [2] = 12.706, [6] = 2.571, [8] = 2.365, [22] = 2.080 } do
      local samples = {}
      for i = 1, n do
        samples[i] = i % 2 * 2
      end
      local estimate = confidence.mean(samples)
      assert.near(t, (estimate.high - 1) * math.sqrt(n - 1), 0.003)
      assert.near(2, estimate.low + estimate.high, 1e-9)
    end
    assert.same({ mean = 4 }, confidence.mean { 4 })
  end)

  it("agree with Wilson's for 8 in 10, and doubt three wins in three", function()
    local estimate = confidence.share { 1, 1, 1, 1, 1, 1, 1, 1, 0, 0 }
    assert.near(0.4902, estimate.low, 1e-4)
    assert.near(0.9433, estimate.high, 1e-4)
    assert.is_true(confidence.share({ 1, 1, 1 }).low < 0.5)
  end)
end)
