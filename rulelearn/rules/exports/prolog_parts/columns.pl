% Tests on columns. Only rl_missing/2 holds for a missing value.
rl_below(Case, Column, Bound)    :- rl_value(Case, Column, Value), Value < Bound.
rl_at_most(Case, Column, Bound)  :- rl_value(Case, Column, Value), Value =< Bound.
rl_above(Case, Column, Bound)    :- rl_value(Case, Column, Value), Value > Bound.
rl_at_least(Case, Column, Bound) :- rl_value(Case, Column, Value), Value >= Bound.
rl_one_of(Case, Column, Values)  :- rl_value(Case, Column, Value), rl_among(Values, Value).
rl_none_of(Case, Column, Values) :- rl_value(Case, Column, Value), \+ rl_among(Values, Value).
rl_missing(Case, Column)         :- \+ rl_value(Case, Column, _).

rl_value([], Column, _) :- throw(error(existence_error(column, Column), _)).
rl_value([Name = Given|Others], Column, Value) :-
    (   Name == Column
    ->  nonvar(Given), \+ (float(Given), Given =\= Given), Value = Given
    ;   rl_value(Others, Column, Value)
    ).

rl_among([Wanted|Others], Value) :- ( rl_same(Wanted, Value) -> true ; rl_among(Others, Value) ).

% A category is known by its text, so 3, 3.0 and '3' are one.
rl_same(Wanted, Value) :- number(Wanted), number(Value), !, Value =:= Wanted.
rl_same(Wanted, Value) :- rl_codes(Value, Codes), rl_codes(Wanted, Codes).

rl_codes(Value, Codes) :-
    (   float(Value), abs(Value) < 1.0e308, Whole is truncate(Value), Whole =:= Value
    ->  number_codes(Whole, Codes)
    ;   number(Value)
    ->  number_codes(Value, Codes)
    ;   Value == []
    ->  atom_codes('[]', Codes)
    ;   atom_codes(Value, Codes)
    ).
