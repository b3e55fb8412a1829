% rl_result(+Plan, +Case, -Result): the result is class(Class), abstain or a number.
rl_result(class(Class), _, class(Class)).
rl_result(abstain, _, abstain).
rl_result(score(Score), _, Score).
rl_result(first(Steps, Otherwise), Case, Result) :-
    (   rl_member(Rules - Plan, Steps), rl_member(Rule, Rules), rl_satisfies(Rule, Case)
    ->  rl_result(Plan, Case, Result)
    ;   rl_result(Otherwise, Case, Result)
    ).
