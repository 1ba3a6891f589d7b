for _, pair in ipairs({ { "rock", "scissors" }, { "scissors", "paper" }, { "paper", "rock" } }) do
  scenario(pair[1] .. " beats " .. pair[2], function()
    play(2, "throw", pair[1])
    expect(shown(1):find(pair[1]), nil, "the first throw stays unseen")
    play(1, "throw", pair[2])
    expect(winners(), { 2 })
  end)
end

scenario("a tie is thrown again", function()
  play("throw", "rock")
  play("throw", "rock")
  expect({ asked() }, { 1, 2 })
  expect(S.wins, { 0, 0 })
end)
