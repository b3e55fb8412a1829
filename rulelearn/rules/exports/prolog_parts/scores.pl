rl_result(scored(Terms, Divisor, Policy), Case, Result) :-
    findall(Units, (
        rl_member(OfClass, Terms),
        findall(Score, (rl_member(Term, OfClass), rl_result(Term, Case, Score)), Scores),
        rl_sum(Scores, Sum),
        Units is round(Sum / Divisor * 1.0e9)  % sums that tie on paper tie here too
    ), Totals),
    rl_ranked(Totals, -1, [Negated - Class|Rivals]),
    (   Policy = costs(_, _)
    ->  findall(Odds, (rl_member(Total, Totals), Odds is exp((Total + Negated) / 1.0e9)), Weights),
        rl_cheapest(Policy, Weights, Result)
    ;   Policy = at_least(Margin), Rivals = [Next - _|_], (Next - Negated) / 1.0e9 < Margin
    ->  Result = abstain
    ;   Result = class(Class)
    ).
rl_result(voted(Members, Policy), Case, Result) :-
    findall(Class, (rl_member(Member, Members), rl_result(Member, Case, class(Class))), Ballots),
    rl_classes(Classes),
    findall(Count, (
        rl_member(Class, Classes), findall(1, rl_member(Class, Ballots), Votes), rl_sum(Votes, Count)
    ), Counts),
    rl_ranked(Counts, -1, [Negated - Winner|_]),
    (   ( Ballots == [] ; Policy = at_least(Needed), -Negated < Needed )
    ->  Result = abstain
    ;   Policy = costs(_, _)
    ->  rl_cheapest(Policy, Counts, Result)
    ;   Result = class(Winner)
    ).

% Each row of Costs is for one answer, and holds its cost under each true class.
rl_cheapest(costs(Costs, Referral), Weights, Result) :-
    rl_sum(Weights, Total),
    findall(Units, (
        rl_member(Row, Costs),
        findall(Weight * Cost, rl_beside(Weight, Cost, Weights, Row), Products),
        rl_sum(Products, Sum),
        Units is round(Sum / Total * 1.0e9)
    ), Expected),
    rl_ranked(Expected, 1, [Least - Class|_]),
    ( Least / 1.0e9 > Referral -> Result = abstain ; Result = class(Class) ).

% The classes in the order of Sign times their numbers. Of equals, the earlier class stays first.
rl_ranked(Numbers, Sign, Ranked) :-
    rl_classes(Classes),
    findall(Key - Class, (rl_beside(Number, Class, Numbers, Classes), Key is Sign * Number), Pairs),
    keysort(Pairs, Ranked).

rl_beside(X, Y, [X|_], [Y|_]).
rl_beside(X, Y, [_|Xs], [_|Ys]) :- rl_beside(X, Y, Xs, Ys).

rl_sum([], 0).
rl_sum([Number|Numbers], Sum) :- rl_sum(Numbers, Rest), Sum is Number + Rest.
